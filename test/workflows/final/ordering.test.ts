import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { withFreezeLock } from '../../../src-main/store/freeze-locks.ts';
import { checkCases } from '../../../src-main/workflows/cases/check-cases.ts';
import { addEntry } from '../../../src-main/workflows/entries/add-entry.ts';
import { addVersion } from '../../../src-main/workflows/entries/intake.ts';
import { freeze } from '../../../src-main/workflows/final/freeze.ts';
import { importInto } from '../../../src-main/workflows/import/import-into.ts';
import { patchcourt, startPatchcourt } from '../../support/cli.ts';
import { competitionOf, DOUBLE, teamFiles } from '../../support/competitions/competitions.ts';
import { scratchFolder, writeFiles } from '../../support/files/scratch.ts';

const host = { runner: 'host', who: 'organizer' };
const RIGHT = DOUBLE.fix('echo $((n + n))');
const until = (holds: () => boolean) => vi.waitUntil(holds, { timeout: 60_000 });
const version = () => scratchFolder({ 'patches/double/1.diff': RIGHT });

/** Each build waits until `open` is called. */
function gatedCup() {
  const gate = scratchFolder();
  const build = `touch ${gate}/reached; until [ -e ${gate}/open ]; do sleep 0.1; done`;
  return {
    competition: competitionOf({ ...DOUBLE.files('double', { build }), ...teamFiles('double', { a: RIGHT }) }),
    reached: () => until(() => existsSync(join(gate, 'reached'))),
    open: () => writeFiles(gate, { open: '' }),
  };
}

test('a version that another process takes in while the freeze calibrates is in the final', async () => {
  const { competition, reached, open } = gatedCup();
  const freezing = freeze(competition, host);
  await reached();
  expect(await patchcourt('entry', 'add', competition.folder, 'b', version())).toMatchObject({ status: 0 });
  open();
  expect((await freezing).pins.roster.entries.map(({ team }) => team)).toEqual(['a', 'b']);
});

test('whatever adds entries waits for the last step of a freeze, and is then refused', async () => {
  const competition = competitionOf(DOUBLE.files());
  const { pins } = await freeze(competitionOf(DOUBLE.files()), host);
  const source = scratchFolder({ 'd/patches/double/1.diff': RIGHT });
  const waiting = await withFreezeLock(competition.store.folder, 'intake', {}, async () => {
    const started = Promise.allSettled([
      addVersion(competition, { team: 'b', path: version() }),
      addEntry(competition, { team: 'c', dropped: version(), replace: false }),
      importInto(competition, { kind: 'patches', source, dryRun: false }),
    ]);
    await competition.refresh();
    competition.decide([{ kind: 'freeze', pins: competition.store.pins.keep(pins) }], { who: 'a', why: 'Now' });
    return { started };
  });
  const refusal = { reason: { message: expect.stringContaining('frozen') } };
  expect(await waiting.started).toMatchObject([refusal, refusal, { value: { items: [], skipped: [{}] } }]);
});

test('a freeze in another process waits for a check, and pins what the check found', async () => {
  const { competition, reached, open } = gatedCup();
  const checking = checkCases(competition, { ...host, tries: 2 });
  await reached();
  const { output, ended } = startPatchcourt(['freeze', competition.folder, '--runner', 'host', '--by', 'organizer']);
  await until(() => output.stderr.includes('Waiting for a check to end.'));
  open();
  await checking;
  expect(await ended).toMatchObject({ status: 0 });
  expect(competition.store.pins.standing().calibrations[0].calibration.reference).toHaveLength(2);
});

test('versions are taken in during a run, each under its own number, and a freeze is refused', async () => {
  const { competition, reached, open } = gatedCup();
  const running = competition.runs.start(host);
  await reached();
  const added = await Promise.all(
    ['1', '2'].map((name) =>
      addVersion(competition, { team: 'b', path: scratchFolder({ [`patches/double/${name}.diff`]: RIGHT }) }),
    ),
  );
  await expect(freeze(competition, host)).rejects.toThrow('is judging');
  open();
  await running;
  expect((await competition.reading()).folder.versions.map((each) => each.version).sort()).toEqual(
    added.map((each) => each.version).sort(),
  );
});
