import { InputError } from '../lib/index.ts';
import type { Failure } from '../model/index.ts';
import {
  buildTree,
  describeExit,
  driveSteps,
  inputStep,
  NO_FIXTURES,
  referenceTree,
  withWorkbench,
  type Context,
  type PreparedCase,
} from '../trial/index.ts';

export interface ReferenceOutput {
  output: Buffer;
  /** Set when the reference did not exit 0 within the limits; the output is then no oracle. */
  failure: Failure | null;
}

/** What the reference prints for each input, in order. */
export async function referenceOutputs(
  context: Context,
  prepared: PreparedCase,
  inputs: readonly Buffer[],
): Promise<ReferenceOutput[]> {
  const { blobs } = context.store;
  const { id, settings } = prepared.version;
  const tree = referenceTree(blobs, prepared.version);
  if (tree === null) throw new InputError(`The case ${id} has no reference.`, 'Add its reference.diff.');
  if (settings.run === undefined)
    throw new InputError(`The case ${id} has no program to give inputs to.`, 'Set `run` in its case.yaml.');
  return withWorkbench(context, prepared, inputs.length, async (bench) => {
    const { failure } = await buildTree(bench, tree);
    if (failure !== null)
      throw new InputError(`The reference of ${id} does not build. ${failure.message}`, 'Mend the case first.');
    const steps = inputs.map((input, at) =>
      inputStep(bench, String(at), { blob: blobs.put(input), bytes: input.length }),
    );
    const outputs: ReferenceOutput[] = [];
    for await (const run of driveSteps(bench, steps, NO_FIXTURES)) {
      const exit =
        run.exitCode === 0 ? null : { reason: 'test-failed' as const, message: `The reference ${describeExit(run)}.` };
      outputs[Number(run.step.name)] = { output: run.stdout, failure: run.limit ?? exit };
    }
    return outputs;
  });
}
