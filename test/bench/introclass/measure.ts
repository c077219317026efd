// Measures how many over-fitting submissions of IntroClass `rebuttal suggest` exposes. See docs/explanations/rebuttal.md.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { writeAtomically } from '../../../src-main/lib/files/write-atomically.ts';
import { competitionFiles, OVERFITTING } from './competition.ts';
import { PROGRAMS, type Program } from './programs.ts';

const USAGE = 'npm run bench:suggest -- FOLDER [PROGRAM...] [--sample N] [--rounds N] [--seed N] [--runner NAME]';
const CLI = join(import.meta.dirname, '../../../dist/main/cli.js');
// The rounds end the search, so that a busy machine gets the same figure.
const SECONDS = '86400';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    sample: { type: 'string', default: 'Infinity' },
    rounds: { type: 'string', default: '2' },
    seed: { type: 'string', default: '1' },
    runner: { type: 'string', default: 'docker' },
  },
});
const [dataset, ...names] = positionals;
const programs = PROGRAMS.filter(({ name, isForDevelopment }) =>
  names.length > 0 ? names.includes(name) : !isForDevelopment,
);
if (dataset === undefined || programs.length < names.length || !(Number(values.sample) > 0)) {
  console.error(USAGE);
  process.exit(2);
}

function patchcourt(...args: string[]) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [CLI, ...args], { encoding: 'utf8' });
  if (status !== 0) throw new Error(`patchcourt ${args.join(' ')} ended with ${status}:\n${stderr}${stdout}`);
  process.stderr.write(stderr);
  return JSON.parse(stdout);
}

function measure(folder: string, { name, isWellFormed }: Program) {
  const { runner, rounds, seed } = values;
  patchcourt('run', folder, '--runner', runner, '--json');
  const search = ['--runner', runner, '--rounds', rounds, '--seed', seed, '--seconds', SECONDS];
  const tests: { id: string; kills: { team: string }[] }[] = patchcourt(
    'rebuttal',
    'suggest',
    folder,
    ...search,
    '--json',
  );
  const found = tests.map(({ id, kills }) => ({
    input: readFileSync(join(folder, 'rebuttals', `${id}.in`), 'latin1'),
    teams: kills.map(({ team }) => team),
  }));
  for (const { input, teams } of found) console.log(`${name}: ${JSON.stringify(input)} kills ${teams.join(' ')}`);
  const killed = (wellFormed: boolean) => [
    ...new Set(found.flatMap(({ input, teams }) => (isWellFormed(input) === wellFormed ? teams : []))),
  ];
  const results: { team: string; patches: { label: string }[] }[] = patchcourt('results', folder, '--json');
  const survivors = results.filter(({ patches }) =>
    patches.some(({ label }) => ['correct', 'high-quality'].includes(label)),
  );
  const overfitting = (teams: string[]) => teams.filter((team) => team.startsWith(OVERFITTING)).length;
  return {
    'over-fitting': overfitting(readdirSync(join(folder, 'entries'))),
    'pass the tests here': overfitting(survivors.map(({ team }) => team)),
    exposed: overfitting(killed(true)),
    'others exposed': killed(true).length - overfitting(killed(true)),
    'killed by a malformed input': killed(false).length,
  };
}

const rows: Record<string, Record<string, number>> = {};
for (const program of programs) {
  const folder = mkdtempSync(join(tmpdir(), 'patchcourt-introclass-'));
  try {
    for (const [path, content] of Object.entries(competitionFiles(dataset, program, Number(values.sample))))
      writeAtomically(join(folder, path), content);
    rows[program.name] = measure(folder, program);
    console.log(program.name, JSON.stringify(rows[program.name]));
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
const all = Object.values(rows);
const total = Object.keys(all[0]).map((key) => [key, all.reduce((sum, row) => sum + row[key], 0)]);
console.table({ ...rows, total: Object.fromEntries(total) });
