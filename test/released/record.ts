// Takes part of the bundled competition through every phase on the rig's engine, and keeps it as this release's fixture:
// npm run build && npm run ts -- test/released/record.ts
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { PACKAGE_ROOT } from '../../src-main/lib/installation/assets.ts';
import { VERSION } from '../../src-main/lib/installation/version.ts';
import { writeFiles } from '../support/files/write-files.ts';
import { answersOf, succeed } from './replay/answers.ts';

const CASES = ['sse2-blend', 'rpm-lib64', 'max-subarray', 'duration'];
const TEAMS = ['careful', 'corner-cutter', 'hasty', 'minimalist', 'rulebook'];

const fixture = join(PACKAGE_ROOT, 'test/fixtures/released', VERSION);
if (existsSync(fixture)) throw new Error(`${fixture} exists. A fixture that was released is never written again.`);
const scratch = mkdtempSync(join(tmpdir(), 'patchcourt-'));
const folder = join(scratch, 'cup');
process.env.PATCHCOURT_HOME = join(scratch, 'home');

function keepOnly(parent: string, names: string[]) {
  for (const name of readdirSync(join(folder, parent))) {
    if (!names.includes(name)) rmSync(join(folder, parent, name), { recursive: true });
  }
}

cpSync(join(PACKAGE_ROOT, 'cases'), folder, { recursive: true });
keepOnly('cases', CASES);
keepOnly('entries', TEAMS);
keepOnly('rebuttals', ['careful']);
keepOnly('rebuttals/careful', CASES);
for (const team of TEAMS.filter((each) => each !== 'rulebook')) keepOnly(`entries/${team}/patches`, CASES);
renameSync(join(folder, 'entries/rulebook/agent'), join(scratch, 'agent'));

const by = ['--by', 'organizer'];

async function decideOpen(kind: string, ruling: string, reason: string) {
  const inbox = (await succeed('triage', 'list', folder, '--json')).json();
  const ids = inbox.filter((item) => item.kind === kind && item.state === 'open').map(({ id }) => id);
  if (ids.length > 0) await succeed('triage', 'decide', folder, ...ids, ruling, '--reason', reason, ...by);
}

await succeed('entry', 'add', folder, 'rulebook', join(scratch, 'agent'));
await succeed('check', folder, '--seal', '--tries', '1');
await succeed('freeze', folder, ...by);
await succeed('run', folder);
await decideOpen('finding', 'uphold', 'It drops a feature.');
await succeed('rebuttal', 'check', folder);
await succeed('rebuttal', 'accept', folder, 'careful/max-subarray/all-losses', '--reason', 'A fair input.', ...by);
await succeed('run', folder);
await succeed('rebuttal', 'close', folder, '--reason', 'Time is up.', ...by);
// A busy machine puts failures in doubt.
await decideOpen('weakness', 'clear', 'The failure is real.');

writeFiles(folder, { 'inbox/minimalist/appeal-1.yaml': 'case: max-subarray\nreason: The new test is unfair.\n' });
await succeed('watch', folder, '--once', '--settle', '0');
const [appeal] = (await succeed('appeal', 'list', folder, '--json')).json();
await succeed('appeal', 'decide', folder, appeal.id, 'dismiss', '--reason', 'The input is within the task.', ...by);

mkdirSync(fixture);
await succeed('export', folder, '--format', 'bundle', '--out', join(fixture, 'bundle.zip'));
await succeed('backup', folder, '--out', join(fixture, 'backup.tar.gz'));
writeFileSync(join(fixture, 'answers.json'), `${JSON.stringify(await answersOf(folder))}\n`);
rmSync(scratch, { recursive: true });
