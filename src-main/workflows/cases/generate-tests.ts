import { existsSync, rmSync } from 'node:fs';
import type { Competition, EngineOptions } from '../../competition/index.ts';
import { InputError, writeAtomically } from '../../lib/index.ts';
import { SUITES, type SuiteName } from '../../model/index.ts';
import { askReference } from './ask-reference.ts';
import { afterChange, caseFolderOf, type CaseChange } from './case-file.ts';
import { chooseCandidates } from './tests/candidates.ts';
import { describeDisagreement, pairInputs } from './tests/offered-inputs.ts';
import { checkUnchanged, readSuite, readWithoutTests } from './tests/suites.ts';
import { readDrops, readWaiting, type DropFile } from './tests/waiting-inputs.ts';

export interface TestRequest extends EngineOptions {
  case: string;
  suite: SuiteName;
  /** Files, folders or zips. Inputs that wait, or that lie among the case's tests without an output, are always taken. */
  inputs: readonly string[];
  /** Which output to keep where a NAME.out disagrees with the reference. By default the input is left out. */
  prefer?: 'given' | 'reference';
}

export interface GeneratedTests extends CaseChange {
  added: { suite: SuiteName; name: string }[];
  /** `disagrees` marks those that `prefer` would let in. */
  refused: { input: string; message: string; disagrees?: true }[];
}

function stopWaiting(dropped: readonly DropFile[]): void {
  for (const { file } of dropped) if (file !== undefined) rmSync(file, { force: true });
}

/**
 * Makes input/output tests whose expected output is the reference's. It never overwrites a test. A waiting input that is
 * left out waits on, since the fault may be the reference's.
 */
export async function generateTests(competition: Competition, request: TestRequest): Promise<GeneratedTests> {
  const folder = caseFolderOf(competition, request.case);
  const version = await readWithoutTests(competition, request.case, folder);
  const suites = await Promise.all(SUITES.map((name) => readSuite(competition, version, folder, name)));
  const drops = [...readWaiting(competition.folder, request.case), ...(await readDrops(request.suite, request.inputs))];
  const { offers, loneOutputs } = pairInputs(drops);
  const { candidates, repeats } = chooseCandidates(competition.blobs, version.settings, suites, offers);
  if (candidates.length + repeats.length + loneOutputs.length === 0) {
    const cure = 'Give one file for each test, or a folder of them.';
    throw new InputError('There are no inputs to make tests from.', cure);
  }
  const inputs = candidates.map(({ content }) => content);
  const answers = inputs.length === 0 ? [] : await askReference(competition, version, inputs, request);
  await checkUnchanged(competition, version, folder);

  const added: GeneratedTests['added'] = [];
  const refused: GeneratedTests['refused'] = [
    ...loneOutputs.map(({ path }) => ({ input: path, message: 'No input has the name of this output.' })),
    ...repeats.map(({ label, twin }) => ({ input: label, message: `It is the same input as ${twin}.` })),
  ];
  stopWaiting(repeats.flatMap(({ dropped }) => dropped));
  candidates.forEach(({ suite, name, label, content, given, file, isInPlace, dropped }, at) => {
    const answer = answers[at];
    if (answer === undefined) return;
    if ('refusal' in answer) return void refused.push({ input: label, message: answer.refusal });
    const message = given && describeDisagreement(given, answer.output, version.settings);
    if (message !== null && request.prefer === undefined)
      return void refused.push({ input: label, message, disagrees: true });
    const outputFile = file.replace(/\.in$/i, '.out');
    if (existsSync(outputFile))
      return void refused.push({ input: label, message: `A test ${suite}/${name} was made meanwhile.` });
    if (!isInPlace) writeAtomically(file, content);
    writeAtomically(outputFile, request.prefer === 'reference' ? answer.output : (given ?? answer.output));
    stopWaiting(dropped);
    added.push({ suite, name });
  });
  const { unsealed, frozen } = await afterChange(competition, folder);
  return { added, refused, unsealed: unsealed && added.length > 0, frozen };
}
