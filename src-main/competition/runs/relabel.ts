import { AdversarialJudge, type Session, type Settled } from '../../judge/index.ts';
import { groupBy, OrganizerFault, settleAll, type Hash } from '../../lib/index.ts';
import { standingEntries, type Attempt } from '../../model/index.ts';
import { hasPassedPrivate, standingRulings } from '../../scoring/index.ts';
import { asOrganizerFault } from '../../trial/index.ts';
import type { RunTally } from './tally.ts';

type Judged = Exclude<Settled, { how: 'void' }>;

/** Decisions are all that relabelling needs of a snapshot. */
type Decided = Parameters<typeof standingRulings>[0];

function nameOf({ journal }: Decided, test: Hash): string {
  const names = standingEntries(journal).flatMap(({ decision }) =>
    decision.kind === 'rebuttal-test' && decision.test === test ? decision.name : [],
  );
  return names.at(-1) ?? test;
}

/**
 * Reruns accepted tests. A test that ends differently is reported as the `fault`, and its first result stands.
 * Otherwise an organizer could rerun until a test lets a patch through.
 */
export async function rerunAcceptedTests(
  judge: AdversarialJudge,
  snapshot: Decided,
  tests: readonly Hash[],
  attempts: readonly Attempt[],
): Promise<{ runs: number; fault: OrganizerFault | null }> {
  const { runs, changed } = await judge.rerunTests(tests, judge.survivorsOf(attempts));
  if (changed.length === 0) return { runs, fault: null };
  const patchesBuiltAs = (key: Hash): string[] =>
    attempts.flatMap(({ team, facts }) =>
      facts.patches.filter(({ buildKey }) => buildKey === key).map(({ name }) => `${team}'s ${name}`),
    );
  const places = changed.flatMap(({ test, buildKey }) =>
    (buildKey === null ? ['the reference'] : patchesBuiltAs(buildKey)).map(
      (on) => `${nameOf(snapshot, test)} on ${on}`,
    ),
  );
  const cause = `An accepted adversarial test ended otherwise this time: ${places.join(', ')}. The first results stand.`;
  const cure =
    'Reject the test; or to replace them, undo its acceptance, run `rebuttal check --rerun` and accept it again.';
  return { runs, fault: new OrganizerFault('unstable-test', `${cause} ${cure}`) };
}

/**
 * Runs the accepted adversarial tests on each patch that passed the private tests and has not faced them yet.
 * If a fault stops a test from running, the ranking stays provisional.
 */
export async function relabel(
  session: Session,
  snapshot: Decided,
  { settled, rerun, tally }: { settled: readonly Settled[]; rerun: boolean; tally: RunTally },
): Promise<void> {
  const { acceptedTests, voidCases } = standingRulings(snapshot);
  const surviving = settled.filter(
    (each): each is Judged =>
      each.how !== 'void' && acceptedTests.has(each.pair.case.id) && each.attempt.facts.patches.some(hasPassedPrivate),
  );

  const relabelCase = async ({ pair }: Judged, all: readonly Judged[], tests: readonly Hash[]): Promise<void> => {
    if (!tests.every((test) => session.store.blobs.has(test))) {
      throw new OrganizerFault(
        'damaged-blob',
        'An accepted adversarial test is not in the store. Put its files in rebuttals/ and run `rebuttal check`.',
      );
    }
    const prepared = await session.prepare(pair.case, pair.track);
    const judge = new AdversarialJudge(session, await session.calibrate(prepared, { priority: 0, official: false }));
    const attempts = all.map(({ attempt }) => attempt);
    const repeated = await rerunAcceptedTests(judge, snapshot, rerun ? tests : [], attempts);
    if (repeated.fault !== null) tally.addFault(pair.case.id, repeated.fault);
    await judge.tryOnReference(tests);
    tally.addAdversarialRuns(repeated.runs + (await judge.face(tests, judge.survivorsOf(attempts))));
    const unsound = tests
      .filter((test) => judge.trialOf(test)?.status !== 'valid')
      .map((test) => nameOf(snapshot, test));
    if (unsound.length > 0) {
      const cause = `The case as it now stands fails or refuses an accepted adversarial test: ${unsound.join(', ')}.`;
      throw new OrganizerFault('reference-fails', `${cause} Reject the test, or mend the case.`);
    }
  };

  await settleAll(
    [...groupBy(surviving, ({ pair }) => pair.case.id)].map(async ([id, all]) => {
      const [first, tests] = [all[0], acceptedTests.get(id)];
      if (first === undefined || tests === undefined || voidCases.has(id)) return;
      try {
        await relabelCase(first, all, tests);
      } catch (error) {
        if (session.signal.aborted) return;
        const fault = asOrganizerFault(error);
        if (fault === null) throw error;
        tally.addFault(id, fault);
      }
    }),
  );
}
