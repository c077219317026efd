import { canBeFinal, type Competition } from '../../competition/index.ts';
import { loadEntry } from '../../folder/index.ts';
import { compareText, groupBy, hashValue, type Hash } from '../../lib/index.ts';
import { isInterruption, type EntryVersion, type Snapshot } from '../../model/index.ts';
import { standingRulings } from '../../scoring/index.ts';
import { smokeTestOf, versionResultsOf, type VersionResult } from '../../workflows/entries/index.ts';
import { cameAs } from '../answers/take-version.ts';
import type { Ledger } from '../ledger.ts';

export interface DueRun {
  entry: EntryVersion;
  /** `final` is the run that counts. `earlier` gives a score to a version that another has replaced. */
  kind: 'smoke' | 'final' | 'earlier';
  cases: string[];
  /** Differs when the work does. */
  key: Hash;
}

function dueRunOf(
  entry: EntryVersion,
  results: readonly VersionResult[],
  counting: ReadonlySet<number> | null,
): DueRun | null {
  const isDone = ({ cell }: VersionResult): boolean =>
    cell !== null &&
    !cell.result.stale &&
    !isInterruption(cell.result.facts.mishap?.kind) &&
    (counting?.has(cell.result.id) ?? true);
  const [smoke, full]: [VersionResult[], VersionResult[]] = [[], []];
  for (const ofTrack of groupBy(results, ({ pair }) => pair.track).values()) {
    const test = smokeTestOf(ofTrack);
    if (test?.status === 'pending') smoke.push(...ofTrack.filter(({ pair }) => test.cases.includes(pair.case.id)));
    else if (test?.status !== 'failed') full.push(...ofTrack.filter((result) => !isDone(result)));
  }
  const [kind, due] =
    smoke.length > 0 ? (['smoke', smoke] as const) : ([counting ? 'final' : 'earlier', full] as const);
  if (due.length === 0) return null;
  const key = hashValue([kind, entry.hash, due.map(({ pair }) => pair.inputs)]);
  return { entry, kind, cases: due.map(({ pair }) => pair.case.id), key };
}

/**
 * What is left to judge on the public cases, in the order of receipt. It is derived, so a kill leaves no queue to repair.
 * Nothing is due after the freeze: the final is the organizers' to run.
 */
export async function listDueRuns(competition: Competition, snapshot: Snapshot, ledger: Ledger): Promise<DueRun[]> {
  const { roster, folder, frozen } = await competition.reading();
  if (frozen !== null) return [];
  const { disqualified } = standingRulings(snapshot);
  const counting = new Set(snapshot.results.map(({ id }) => id));
  const unvalidated = ledger.deliveries.filter(({ kind, isValidated }) => kind === 'version' && !isValidated);
  const due: (DueRun & { received: string })[] = [];
  for (const final of roster.entries.filter(({ team }) => !disqualified.has(team))) {
    const resultsOf = await versionResultsOf(competition, snapshot, final.team);
    const versions = folder.versions.filter((each) => each.team === final.team && canBeFinal(roster.rules, each));
    const ofFinal = dueRunOf(final, resultsOf(final), counting);
    const received = versions.findLast(({ entry }) => entry.hash === final.hash)?.received ?? '';
    if (ofFinal !== null) due.push({ ...ofFinal, received });
    for (const version of versions) {
      const delivery = unvalidated.find((each) => cameAs(each, version));
      if (delivery === undefined) continue;
      const isFinal = version.entry.hash === final.hash;
      const entry = isFinal ? final : loadEntry(competition.blobs, version);
      const run = isFinal ? ofFinal : dueRunOf(entry, resultsOf(entry), null);
      if (run === null) ledger.update(delivery, { isValidated: true });
      else if (!isFinal) due.push({ ...run, received: version.received });
    }
  }
  return due.sort((a, b) => compareText(a.received, b.received));
}

/** Such a name would switch the smoke test off without a word. */
export function unknownSmokeCases({ rules, cases }: Snapshot): string[] {
  return rules.tracks.flatMap(({ id: track, smoke_cases: names = [] }) =>
    names
      .filter((name) => !cases.some((item) => item.id === name && item.track === track && item.set === 'public'))
      .map((name) => `The smoke test of ${track} names "${name}", which is not a public case of that track.`),
  );
}
