import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Competition, EngineOptions } from '../../../competition/index.ts';
import { nameKey, plainText, replacedPathOf } from '../../../folder/index.ts';
import { compareOutput } from '../../../formats/test-report/index.ts';
import { InputError, writeAtomically } from '../../../lib/index.ts';
import { SUITES, type SuiteName } from '../../../model/index.ts';
import { askReference } from '../ask-reference.ts';
import { afterChange, caseFolderOf, type CaseChange } from '../case-file.ts';
import { listSuiteFiles } from './edit-test.ts';
import { checkUnchanged, readSuite, readWithoutTests } from './suites.ts';

export interface RegenerationRequest extends EngineOptions {
  case: string;
  /** By default every test that has an input. */
  only?: { suite: SuiteName; name: string };
}

export interface Regeneration extends CaseChange {
  /** As SUITE/NAME. */
  changed: string[];
  unchanged: number;
  refused: { input: string; message: string }[];
  /** Where the old outputs are, from the competition's folder. Null if none changed. */
  oldKeptAt: string | null;
}

/** Takes expected outputs from the reference again. An output that the reference's already passes for keeps its bytes. */
export async function regenerateTests(competition: Competition, request: RegenerationRequest): Promise<Regeneration> {
  const { case: id, only } = request;
  const folder = caseFolderOf(competition, id);
  const version = await readWithoutTests(competition, id, folder);
  const suites = await Promise.all(SUITES.map((name) => readSuite(competition, version, folder, name)));
  const tests = suites
    .flatMap(({ name: suite, tests: all }) => all.flatMap((test) => (test.kind === 'io' ? { ...test, suite } : [])))
    .filter(({ suite, name }) => only === undefined || (suite === only.suite && name === only.name));
  if (tests.length === 0) throw new InputError('There is no such test with an input.', 'Add tests first.');
  const inputs = tests.map(({ input }) => competition.blobs.read(input));
  const answers = await askReference(competition, version, inputs, request);
  await checkUnchanged(competition, version, folder);

  const files = new Map(SUITES.map((suite) => [suite, listSuiteFiles(folder, suite)]));
  const read = (suite: SuiteName, path: string): { file: string; saved: Buffer; plain: Buffer } | null => {
    const file = files.get(suite)?.get(nameKey(path))?.file;
    if (file === undefined) return null;
    const saved = readFileSync(file);
    return { file, saved, plain: version.settings.compare === 'exact' ? saved : plainText(saved) };
  };
  const kept = replacedPathOf(`${id}-outputs`);
  const result: Pick<Regeneration, 'changed' | 'unchanged' | 'refused'> = { changed: [], unchanged: 0, refused: [] };
  tests.forEach(({ suite, name }, at) => {
    const [label, answer, input, old] = [`${suite}/${name}`, answers[at], inputs[at], read(suite, `${name}.out`)];
    if (answer === undefined || input === undefined) return;
    if ('refusal' in answer) return void result.refused.push({ input: label, message: answer.refusal });
    if (old === null || read(suite, `${name}.in`)?.plain.equals(input) !== true)
      return void result.refused.push({ input: label, message: 'It was changed meanwhile.' });
    if (compareOutput(old.plain, answer.output, version.settings) === null) return void result.unchanged++;
    writeAtomically(join(competition.folder, kept, `${label}.out`), old.saved);
    writeAtomically(old.file, answer.output);
    result.changed.push(label);
  });
  const { unsealed, frozen } = await afterChange(competition, folder);
  return { ...result, unsealed, frozen, oldKeptAt: result.changed.length === 0 ? null : kept };
}
