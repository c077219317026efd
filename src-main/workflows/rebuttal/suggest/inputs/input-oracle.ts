import { failureToAnswer, feed, judgeAnswers } from '../../../../adversarial/index.ts';
import type { Hash } from '../../../../lib/index.ts';
import { isCheckerFailure } from '../../../../model/index.ts';
import { findCheckerFault, ScriptFault, validateInputs, type Workbench } from '../../../../trial/index.ts';
import type { Lead, Oracle, Remarks } from '../searcher.ts';
import type { Value } from '../space/value.ts';

// A patch gets a few inputs and then ever more, since all that matters is the first on which it differs.
const FIRST_INPUTS = 10;
const GROWTH = 4;
// No patch can fairly be asked to answer in time where the reference barely does.
const MOST_SHARE_OF_LIMIT = 0.5;

interface Question {
  input: Hash;
  expected: Hash;
}

/** How the case would judge each answer. `unknown` is an input that was not run, or on which the checker failed. */
export async function outcomesOn(
  bench: Workbench,
  questions: readonly Question[],
  remarks: Remarks,
  stopsAtLimit: boolean = false,
): Promise<('passed' | 'failed' | 'unknown')[]> {
  const { blobs } = bench.store;
  const runs = await feed(bench, questions, { stopsAtLimit });
  // A checker takes a sandbox, and need not see an answer that is the reference's own.
  const differing = questions.flatMap((question, at) => {
    const run = runs[at];
    const isSame = run?.exitCode === 0 && run.limit === null && run.stdout.equals(blobs.read(question.expected));
    return run === undefined || isSame ? [] : { question, run };
  });
  const results = await judgeAnswers(
    bench,
    bench.prepared,
    differing.map(({ question }) => question),
    differing.map(({ run }) => run),
  );
  remarks.fault ??= findCheckerFault(blobs, results)?.message ?? null;
  const resultOf = new Map(differing.map(({ question }, at) => [question, results[at]]));
  return questions.map((question, at) => {
    const failure = resultOf.get(question)?.failure ?? null;
    if (runs[at] === undefined || isCheckerFailure(failure)) return 'unknown';
    return failure === null ? 'passed' : 'failed';
  });
}

/** Asks a program that reads its standard input. A lead's answer is the blob of the reference's output. */
export class InputOracle implements Oracle {
  /** Whether every witness gives the reference's answer. */
  private readonly isDefined = new Map<Lead, boolean>();
  private readonly reference: Workbench;
  private readonly witnesses: readonly Workbench[];
  private readonly bytesOf: (input: Value) => Buffer;
  private readonly remarks: Remarks;

  constructor(
    reference: Workbench,
    witnesses: readonly Workbench[],
    bytesOf: (input: Value) => Buffer,
    remarks: Remarks,
  ) {
    this.reference = reference;
    this.witnesses = witnesses;
    this.bytesOf = bytesOf;
    this.remarks = remarks;
  }

  async answer(inputs: readonly Value[]): Promise<Lead[]> {
    const { reference } = this;
    const { store, prepared } = reference;
    const all = inputs.map((value) => ({ value, input: store.blobs.put(this.bytesOf(value)), expected: null }));
    const refusals = await validateInputs(
      reference,
      prepared,
      all.map(({ input }) => input),
    );
    this.remarks.fault ??= refusals.find((refusal) => refusal instanceof ScriptFault)?.message ?? null;
    const taken = all.filter((_, at) => refusals[at] === null);
    const runs = await feed(reference, taken);
    return taken.flatMap(({ value }, at) => {
      const run = runs[at];
      if (run === undefined || failureToAnswer(run) !== null) return [];
      const isSlow = (run.seconds ?? 0) > MOST_SHARE_OF_LIMIT * prepared.limits.test_seconds;
      return isSlow ? [] : { input: value, answer: store.blobs.put(run.stdout) };
    });
  }

  async firstKill(patch: Workbench, leads: readonly Lead[]): Promise<Lead | null> {
    let waiting = leads.filter((lead) => this.isDefined.get(lead) !== false);
    for (let count = FIRST_INPUTS; waiting.length > 0; count *= GROWTH) {
      const some = waiting.slice(0, count);
      const outcomes = await outcomesOn(patch, this.questionsOf(some), this.remarks, true);
      const kill = await this.firstDefined(some.filter((_, at) => outcomes[at] === 'failed'));
      if (kill !== null) return kill;
      waiting = waiting.slice(outcomes.findLastIndex((outcome) => outcome !== 'unknown') + 1 || count);
    }
    return null;
  }

  /** Sanitized programs start slowly, so only an input that would kill is put to the witnesses. */
  private async firstDefined(leads: readonly Lead[]): Promise<Lead | null> {
    for (const some of [leads.slice(0, 1), leads.slice(1)]) {
      const open = some.filter((lead) => !this.isDefined.has(lead));
      let agreed = open;
      for (const witness of this.witnesses) {
        const outcomes = await outcomesOn(witness, this.questionsOf(agreed), this.remarks);
        agreed = agreed.filter((_, at) => outcomes[at] === 'passed');
      }
      for (const lead of open) this.isDefined.set(lead, agreed.includes(lead));
      const found = some.find((lead) => this.isDefined.get(lead));
      if (found !== undefined) return found;
    }
    return null;
  }

  private questionsOf(leads: readonly Lead[]): Question[] {
    const { blobs } = this.reference.store;
    return leads.map(({ input, answer }) => ({ input: blobs.put(this.bytesOf(input)), expected: answer }));
  }
}
