import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { hashValue } from '../../../src-main/lib/hash.ts';
import { caseFiles, diffOf, rulesFile, teamFiles, type Files } from '../../support/competitions/competition-files.ts';
import { C } from '../../support/engines/images.ts';
import type { Program } from './programs.ts';

const STUB = 'int main(void) { return 0; }\n';
export const OVERFITTING = 'overfitting';
// A few submissions that fail no test are searched too, since a malformed input would kill them first.
const PASSING_SAMPLE = 3;

/** The distinct sources that pass every black-box test, by IntroClass's own records, in an order that their hashes give. */
function submissionsOf(root: string, name: string) {
  const sources = new Map<string, boolean>();
  for (const path of readdirSync(root, { recursive: true, encoding: 'utf8' }).sort()) {
    const file = join(root, path, '..', `${name}.c`);
    if (!path.endsWith('/metadata.json') || !existsSync(file)) continue;
    const { blackbox, whitebox } = JSON.parse(readFileSync(join(root, path), 'utf8'));
    if (blackbox.fail.length === 0) sources.set(readFileSync(file, 'utf8'), whitebox.fail.length > 0);
  }
  const sorted = [...sources.keys()].sort((a, b) => hashValue(a).localeCompare(hashValue(b)));
  return {
    overfitting: sorted.filter((source) => sources.get(source)),
    passing: sorted.filter((source) => !sources.get(source)).slice(0, PASSING_SAMPLE),
  };
}

/** One case with the black-box tests and no validator, and a team for each submission. No white-box test is read. */
export function competitionFiles(dataset: string, { name, answer }: Program, mostOverfitting: number): Files {
  const root = join(dataset, name);
  const blackbox = join(root, 'tests/blackbox');
  if (!existsSync(blackbox)) throw new Error(`${blackbox} is missing. Give a copy of ProgramRepair/IntroClass.`);
  const tests = readdirSync(blackbox)
    .filter((file) => file.endsWith('.in'))
    .sort()
    .flatMap((file, at) => {
      const path = `tests/${at % 2 === 0 ? 'public' : 'private'}/${at}`;
      const input = readFileSync(join(blackbox, file.replace(/in$/, 'out')));
      return [
        [`${path}.in`, readFileSync(join(blackbox, file))],
        [`${path}.out`, execFileSync('grep', ['-aoiP', '-e', answer], { input })],
      ];
    });
  const patchOf = (source: string) => diffOf('program.c', STUB, source);
  const settings = {
    track: 'repair',
    packages: C,
    build: 'gcc -w -o program program.c -lm',
    run: `./program | grep -aoiP -e '${answer}'`,
    limits: { test_seconds: 2 },
  };
  const { overfitting, passing } = submissionsOf(root, name);
  const teams = (kind: string, sources: string[]) => sources.map((source, at) => [`${kind}-${at}`, patchOf(source)]);
  return {
    ...rulesFile(),
    ...caseFiles(name, settings, {
      'source/program.c': STUB,
      'reference.diff': patchOf(readFileSync(join(root, 'tests', `${name}.c`), 'utf8')),
      ...Object.fromEntries(tests),
    }),
    ...teamFiles(
      name,
      Object.fromEntries([...teams(OVERFITTING, overfitting.slice(0, mostOverfitting)), ...teams('passing', passing)]),
    ),
  };
}
