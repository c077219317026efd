import { runProbe } from '../../../../adversarial/index.ts';
import { hashValue } from '../../../../lib/index.ts';
import type { Blobs, CaseVersion, TestSets } from '../../../../model/index.ts';
import type { Workbench } from '../../../../trial/index.ts';
import type { Oracle, Remarks, Searcher } from '../searcher.ts';
import type { Dice } from '../space/dice.ts';
import { Space } from '../space/space.ts';
import { render, type Value } from '../space/value.ts';
import { isSameAnswer, NO_ANSWER, readAnswers } from './answers.ts';
import { findCalls } from './find-calls.ts';
import { JAVA } from './java.ts';
import type { Writer } from './language.ts';
import { PYTHON } from './python.ts';

const NOT_RUN =
  "The suite's command did not run a file of varied calls on the reference. It must take any test file in $PATCHCOURT_TESTS.";
// What Python returns from a function that works by changing its arguments.
const NOTHING = 'None';

function oracleOf(reference: Workbench, writer: Writer, remarks: Remarks): Oracle {
  const ask = async (bench: Workbench, calls: readonly Value[]): Promise<string[] | null> => {
    if (calls.length === 0) return [];
    const { blobs } = bench.store;
    const { name, text } = writer.probe(calls.map(render));
    const content = { blob: blobs.put(Buffer.from(text, 'latin1')), bytes: text.length };
    const results = await runProbe(bench, { kind: 'file', path: name, executable: false, timeRank: 0, ...content });
    return readAnswers(blobs, results);
  };
  return {
    async answer(inputs) {
      const calls = inputs.filter((input) => writer.canWrite(render(input)));
      const answers = await ask(reference, calls);
      if (answers === null) remarks.notes.add(NOT_RUN);
      return calls.flatMap((input, at) => {
        const answer = answers?.[at] ?? NO_ANSWER;
        return answer === NO_ANSWER || answer === NOTHING ? [] : { input, answer };
      });
    },
    async firstKill(patch, leads) {
      const answers = await ask(
        patch,
        leads.map(({ input }) => input),
      );
      return leads.find(({ answer }, at) => !isSameAnswer(answer, answers?.[at] ?? answer)) ?? null;
    },
  };
}

/** One for each language in which the case's suite calls its source with literals. */
export function callSearchers(
  blobs: Blobs,
  version: CaseVersion,
  sets: TestSets,
  dice: Dice,
  isWide: boolean,
): Searcher[] {
  return (version.settings.suite === undefined ? [] : [PYTHON, JAVA]).flatMap((language) => {
    const found = findCalls(blobs, version, sets, language);
    if (found === null) return [];
    const { seeds, writer } = found;
    return {
      space: new Space(seeds, dice, isWide),
      withOracle: ({ bench }, remarks, use) => use(oracleOf(bench, writer, remarks)),
      testOf: ({ input, answer }) => {
        const { name, text } = writer.test(hashValue(render(input)).slice(0, 8), render(input), answer);
        return { name, kind: 'suite', content: Buffer.from(text, 'latin1'), expected: null };
      },
    } satisfies Searcher;
  });
}
