import {
  checkSelection,
  isThisEvaluator,
  rerunAcceptedTests,
  testRulings,
  withSession,
  type Competition,
  type EngineOptions,
} from '../../competition/index.ts';
import { AdversarialJudge, type Selection, type Session } from '../../judge/index.ts';
import { OrganizerFault, settleAll, type Hash } from '../../lib/index.ts';
import type { Roster } from '../../model/index.ts';
import { standingRulings } from '../../scoring/index.ts';
import { withFreezeLock } from '../../store/index.ts';
import { asOrganizerFault, calibrationKey, ScriptFault } from '../../trial/index.ts';
import { readBoard, type BoardCase } from './board.ts';
import { readProposals, rebuttableCase } from './proposals/proposals.ts';
import { standingTests, type StandingTest } from './standing.ts';

export interface RebuttalCheckRequest extends EngineOptions, Pick<Selection, 'tracks' | 'cases'> {
  /** Forgets what earlier checks showed, except of accepted tests, which are run again and compared. */
  rerun?: boolean;
  onChecked?: (caseId: string, total: number) => void;
}

export interface CaseFault {
  case: string;
  message: string;
}

/** Rebuttal work changes no calibration that the standings use, so it must run where they were run. */
export async function openJudge(session: Session, roster: Roster, caseId: string): Promise<AdversarialJudge> {
  const { version, track } = rebuttableCase(roster, caseId);
  const pins = session.store.pins.standing();
  if (pins !== null && !isThisEvaluator(pins)) {
    const cause = 'The final was frozen under another protocol, so tests would not be run as its verdicts were.';
    throw new OrganizerFault(
      'broken-case',
      `${cause} Use that version of Patchcourt, or accept this one with \`amend\`.`,
    );
  }
  const prepared = await session.prepare(version, track);
  const official = session.store.adversarial.officialKey(version.hash);
  if (official !== null && official !== calibrationKey(prepared)) {
    const runner = session.store.calibrations.official(version.hash)?.venue.runner;
    const message =
      runner === session.runner.kind
        ? 'Its image or limits have changed since it was judged. Judge it again with `run` first.'
        : `It was judged with the ${runner} runner. Use that runner, or judge it again with \`run\` first.`;
    throw new OrganizerFault('broken-case', message);
  }
  return new AdversarialJudge(session, await session.calibrate(prepared, { priority: 0, official: true }));
}

/** A fault in one case stops no other, and an interruption keeps what is done. */
export async function forEachCase(
  ids: readonly string[],
  signal: AbortSignal,
  work: (id: string) => Promise<void>,
): Promise<CaseFault[]> {
  const faults = await settleAll(
    ids.map(async (id): Promise<CaseFault[]> => {
      try {
        await work(id);
        return [];
      } catch (error) {
        if (signal.aborted) return [];
        const fault = asOrganizerFault(error);
        if (fault === null) throw error;
        return [{ case: id, message: fault.message }];
      }
    }),
  );
  return faults.flat();
}

async function checkCase(competition: Competition, session: Session, id: string, rerun: boolean): Promise<void> {
  const [roster, snapshot] = [await competition.roster(), await competition.snapshot()];
  const proposals = (await readProposals(competition)).filter((proposal) => proposal.case === id);
  const rulings = testRulings(snapshot.journal).get(id) ?? new Map<Hash, never>();
  const judge = await openJudge(session, roster, id);
  const stand = (): StandingTest[] => standingTests(competition.store, judge.calibrated.version, proposals, rulings);
  const readable = stand().filter(
    ({ content, status, trial }) => content !== null && (status !== 'malformed' || trial !== null),
  );
  const hashes = readable.flatMap(({ hash }) => hash ?? []);
  const accepted = standingRulings(snapshot).acceptedTests.get(id) ?? [];
  const counting = hashes.filter((hash) => accepted.includes(hash) && judge.trialOf(hash)?.status === 'valid');
  const attempts = snapshot.results.filter((result) => result.case === id);
  const { fault } = await rerunAcceptedTests(judge, snapshot, rerun ? [...new Set(counting)] : [], attempts);
  const untried = hashes.filter((hash) => !counting.includes(hash));
  // The other tests still face the patches when the validator or the checker fails on one.
  const scriptFault = await judge.tryOnReference(untried, rerun).catch((error: unknown) => {
    if (error instanceof ScriptFault) return error;
    throw error;
  });
  competition.tell('results');
  const valid = stand().flatMap(({ status, subject }) => (status === 'valid' ? subject : []));
  await judge.face(valid, judge.survivorsOf(attempts));
  competition.tell('results');
  if (fault !== null) throw fault;
  if (scriptFault) throw scriptFault;
}

/**
 * Tries each proposal on the reference, and runs the valid ones on every surviving patch, so that any decision can be
 * previewed and takes effect at once. Only what is missing is run.
 */
export async function checkRebuttals(
  competition: Competition,
  request: RebuttalCheckRequest = {},
): Promise<{ cases: BoardCase[]; faults: CaseFault[] }> {
  checkSelection(await competition.refresh(), request);
  const selected = async (): Promise<BoardCase[]> =>
    (await readBoard(competition)).cases.filter(
      ({ id, track }) => (request.cases?.includes(id) ?? true) && (request.tracks?.includes(track ?? '') ?? true),
    );
  const ids = (await selected())
    .filter(
      ({ takesTests, tests }) =>
        takesTests && tests.some(({ status, trial }) => status === 'unchecked' || trial !== null),
    )
    .map(({ id }) => id);
  const checkAll = (session: Session): Promise<CaseFault[]> =>
    forEachCase(ids, session.signal, async (id) => {
      await checkCase(competition, session, id, request.rerun ?? false);
      request.onChecked?.(id, ids.length);
    });
  const faults =
    ids.length === 0
      ? []
      : await withFreezeLock(competition.store.folder, 'checking', request, () =>
          withSession(competition, request, checkAll),
        );
  return { cases: await selected(), faults };
}
