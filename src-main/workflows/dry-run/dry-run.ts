import {
  checkSelection,
  comparingImages,
  kitMismatches,
  readKit,
  relabel,
  RunTally,
  withSession,
  type Competition,
  type EngineOptions,
} from '../../competition/index.ts';
import { scopeOfCases } from '../../folder/index.ts';
import { judgePairs, listPairs, selects, Session, type Selection, type Settled } from '../../judge/index.ts';
import { describeProblem, hashValue, type Problem } from '../../lib/index.ts';
import type { Attempt, EntryVersion, Snapshot, Submission, Verdict } from '../../model/index.ts';
import { judgeSnapshot, rankSnapshot } from '../../scoring/index.ts';

const TEAM = 'dry-run';
const WITHHELD =
  'The private tests are withheld, so a patch that passes the public ones gets no label, and its case is not counted.';

export interface DryRunRequest extends EngineOptions, Pick<Selection, 'tracks' | 'cases'> {
  submission: Submission;
  entryWarnings?: readonly Problem[];
  onSettled?: (settled: Settled, total: number) => void;
}

export interface DryRun {
  results: { attempt: Attempt; verdict: Verdict }[];
  /** Over the cases that were tried. Null where the score needs tests that are withheld, or nothing was evaluated. */
  scores: { track: string; score: number | null }[];
  voidCases: string[];
  /** Why the organizer's verdict could differ, as when this machine is not what a kit pins. */
  warnings: string[];
}

function snapshotOf(whole: Snapshot, entry: EntryVersion, attempts: readonly Attempt[]): Snapshot {
  const tried = new Set(attempts.map((attempt) => attempt.case));
  return {
    ...whole,
    cases: whole.cases.filter(({ id }) => tried.has(id)).map((subject) => ({ ...subject, set: 'public' })),
    teams: [{ id: TEAM, name: null, members: [], tracks: entry.tracks, version: entry.hash }],
    results: attempts.map((attempt) => ({ ...attempt, stale: false })),
  };
}

/** Takes a submission through the very same stages as an entry, and changes no standing. */
export async function dryRun(competition: Competition, request: DryRunRequest): Promise<DryRun> {
  const view = competition.about(scopeOfCases(request));
  const roster = await view.roster();
  checkSelection(roster, request);
  const entry: EntryVersion = {
    team: TEAM,
    hash: hashValue(request.submission),
    settings: { members: [], disclosures: {} },
    tracks: roster.rules.tracks.map(({ id }) => id),
    submission: request.submission,
    warnings: [],
  };
  const pairs = listPairs({ ...roster, entries: [entry] }).filter(selects(request));
  const settled = new Map<string, Settled>();
  const onSettled = (each: Settled): void => {
    settled.set(each.pair.case.id, each);
    request.onSettled?.(each, pairs.length);
  };
  const kit = readKit(competition.folder);
  const warnings = new Set(kit === null ? [] : kitMismatches(kit, roster));
  await withSession(
    competition,
    { ...request, view, bringsCode: true },
    async ({ store, runner, rules, signal, activities }) => {
      const watched = kit === null ? runner : comparingImages(runner, kit, (warning) => warnings.add(warning));
      const session = new Session({ store, runner: watched, rules, signal, activities, jobs: request.jobs });
      await judgePairs(session, { pairs, purpose: 'dry-run', rerun: false, onSettled });
      await relabel(session, await view.snapshot(), {
        settled: [...settled.values()],
        rerun: false,
        tally: new RunTally(),
      });
    },
  );
  const inOrder = pairs.flatMap((pair) => settled.get(pair.case.id) ?? []);
  const attempts = inOrder.flatMap((each) => (each.how === 'void' ? [] : each.attempt));
  const snapshot = snapshotOf(await view.snapshot(), entry, attempts);
  const verdicts = judgeSnapshot(snapshot);
  for (const { case: id, outcome, patches } of verdicts) {
    if (outcome === 'success' && kit?.withheld.includes(id))
      warnings.add(
        `${id} has private tests, which must pass too. This success covers only the build and the public ones.`,
      );
    if (patches.some(({ awaitedTests }) => awaitedTests > 0))
      warnings.add(`Accepted adversarial tests of ${id} could not be run here, so a label may be too high.`);
  }
  const withheld = new Set(snapshot.cases.filter((each) => each.privateTestsWithheld).map(({ id }) => id));
  if (verdicts.some((verdict) => withheld.has(verdict.case) && verdict.outcome === 'judged' && verdict.points === null))
    warnings.add(WITHHELD);
  const isWithheld = (track: string): boolean =>
    verdicts.some((verdict) => verdict.track === track && verdict.outcome === 'judged' && verdict.points === null);
  return {
    results: attempts.flatMap((attempt, at) => (verdicts[at] ? { attempt, verdict: verdicts[at] } : [])),
    scores: rankSnapshot(snapshot, { set: 'public' })
      .tracks.filter(({ id }) => attempts.some(({ track }) => track === id))
      .map(({ id, rows }) => ({ track: id, score: isWithheld(id) ? null : (rows[0]?.score ?? null) })),
    voidCases: inOrder.filter(({ how }) => how === 'void').map(({ pair }) => pair.case.id),
    warnings: [...warnings, ...(request.entryWarnings ?? []).map(describeProblem)],
  };
}
