import { referenceOutputs } from '../../calibration/index.ts';
import { withSession, type Competition, type EngineOptions } from '../../competition/index.ts';
import { withoutSeal } from '../../folder/index.ts';
import { compareOutput } from '../../formats/test-report/index.ts';
import { InputError, OrganizerFault } from '../../lib/index.ts';
import type { CaseVersion } from '../../model/index.ts';
import { findRefusals } from '../../trial/index.ts';

export type ReferenceAnswer = { output: Buffer } | { refusal: string };

/** An output is an oracle only if the validator takes the input, and the reference exits 0 and says the same twice. */
export async function askReference(
  competition: Competition,
  version: CaseVersion,
  inputs: readonly Buffer[],
  options: EngineOptions,
): Promise<ReferenceAnswer[]> {
  const { settings } = version;
  return withSession(competition, options, async (session) => {
    const track = session.rules.tracks.find(({ id }) => id === settings.track);
    if (track === undefined) throw new Error(`The case ${version.id} was read with a track that does not exist.`);
    // The organizer is changing the case, so its old seal says nothing.
    const prepared = await session.prepare(withoutSeal(version), track);
    return session.inSlot({ kind: 'calibration', case: version.id, team: null }, { priority: 0 }, async (context) => {
      context.activity.update({ detail: 'running the reference on the inputs' });
      const runs = await referenceOutputs(context, prepared, [...inputs, ...inputs]);
      const refusals = await findRefusals(
        context,
        prepared,
        inputs.map((input) => competition.blobs.put(input)),
      );
      return inputs.map((_, at): ReferenceAnswer => {
        const [first, second] = [runs[at], runs[inputs.length + at]];
        if (refusals[at] !== null) return { refusal: "The case's validator refuses it." };
        if (first === undefined || second === undefined) return { refusal: 'The reference did not get to it.' };
        const failure = first.failure ?? second.failure;
        if (failure !== null) return { refusal: failure.message };
        const isStable =
          settings.checker !== undefined || compareOutput(first.output, second.output, settings) === null;
        return isStable
          ? { output: first.output }
          : { refusal: 'The reference printed something else the second time.' };
      });
    });
  }).catch((error: unknown) => {
    throw error instanceof OrganizerFault ? new InputError(error.message, '') : error;
  });
}
