import { expect, test } from 'vitest';
import { changedRunner } from '../../src-main/sandbox/runners/changed-runner.ts';
import { openRunner } from '../../src-main/sandbox/runners/runners.ts';
import { shortageIn } from '../../src-main/sandbox/disk/disk-reading.ts';
import { rankSnapshot } from '../../src-main/scoring/ranking/rank.ts';
import { inboxOf } from '../../src-main/workflows/triage/inbox/inbox.ts';
import { competitionOf, DOUBLE, rulesFile, teamFiles } from '../support/competitions/competitions.ts';
import { judgeOn } from '../support/competitions/judge-on.ts';

const LIMITS = { memory_mb: 256, disk_mb: 2048 };
const PEAK = { peakMemoryBytes: 256 << 20 };

/** Judges on the host. A sandbox shows a peak at its limit, and `measureLater` once the team's code has said MARK. */
async function judge(line: string, measureLater: () => object, files = {}) {
  const competition = competitionOf({
    ...rulesFile({}, { rebuttal: 'none' }),
    ...DOUBLE.files('double', { build: 'cat double.sh', limits: LIMITS }),
    ...teamFiles('double', { a: DOUBLE.fix(`${line} # MARK`) }),
    ...files,
  });
  const host = await openRunner('host', { owner: 'test' });
  const open = async (spec) => {
    const sandbox = await host.open(spec);
    const [exec, measure] = [sandbox.exec.bind(sandbox), sandbox.measure.bind(sandbox)];
    let printed = '';
    sandbox.exec = (run) => exec({ ...run, onStdout: (chunk) => ((printed += chunk), run.onStdout?.(chunk)) });
    sandbox.measure = async () => ({ ...(await measure()), ...PEAK, ...(printed.includes('MARK') && measureLater()) });
    return sandbox;
  };
  await judgeOn(competition, changedRunner(host, { open }));
  const { rows, provisional } = rankSnapshot(await competition.snapshot()).tracks[1];
  return { counted: rows[0].evaluated_cases, provisional, items: (await inboxOf(competition)).map(({ rule }) => rule) };
}

test('a peak at the limit is no weakness', async () => {
  expect(await judge('echo 0', () => ({}))).toEqual({ counted: 1, provisional: false, items: [] });
});

test('a failure after a kill for memory counts, and waits in Triage', async () => {
  const judged = await judge('exit 1', () => ({ oomKills: 1 }));
  expect(judged).toEqual({ counted: 1, provisional: true, items: ['memory-kill-on-disk'] });
});

function fullDisk(): never {
  throw shortageIn({ usedBytes: 0, freeBytes: 0, freeInodes: null }, { paths: [], sizeBytes: 1 }, false);
}

test("a full disk keeps the case in the team's denominator, unless the reference met it", async () => {
  expect(await judge('echo 0', fullDisk)).toEqual({ counted: 1, provisional: true, items: ['disk-full'] });
  const reference = { 'cases/double/reference.diff': DOUBLE.fix('echo $((n + n)) # MARK') };
  expect(await judge('echo 0', fullDisk, reference)).toEqual({ counted: 0, provisional: true, items: ['disk-full'] });
});
