import { storedTokens } from '../agent/index.ts';
import { evidenceOfCase, findWeaknesses, type CaseUnderReview } from '../calibration/index.ts';
import { damageOf } from '../folder/index.ts';
import { isCurrent, pairKey } from '../judge/index.ts';
import { compareNatural, describeProblem, type Hash } from '../lib/index.ts';
import {
  atPrices,
  isInterruption,
  isKillInDoubt,
  type AdversarialResult,
  type Attempt,
  type AttemptFacts,
  type BrokenCase,
  type CaseVersion,
  type Caveat,
  type PatchFacts,
  type Roster,
  type Snapshot,
  type SnapshotCase,
  type Usage,
} from '../model/index.ts';
import { standingRulings, withChangedVerdicts } from '../scoring/index.ts';
import type { Store } from '../store/index.ts';
import { appealCaveats, appealsToCome } from './results/appeal-caveats.ts';
import { amendmentsOf } from './frozen/amendments.ts';
import { missingDisclosures } from './frozen/final-versions.ts';
import { stagingRechecks } from './frozen/rechecks.ts';
import { withSealCaveats } from './frozen/seal-caveats.ts';
import { strayCheckOf } from './frozen/since-freeze.ts';
import { findOutdated, findSuperseded } from './frozen/superseded.ts';
import { withOtherTeams } from './other-teams.ts';
import type { FolderContent, Reading } from './reading.ts';
import { dueRecheckCaveats } from './runs/due-rechecks.ts';

type Circumstances = Pick<CaseUnderReview, 'track' | 'isInFinal' | 'hasVerdicts' | 'patches'>;

/** What a case's weaknesses depend on besides its calibration. Null where nobody is asked about them. */
function circumstancesIn(
  { rules, cases }: Roster,
  frozen: Reading['frozen'],
  attempts: Iterable<Attempt>,
): (version: CaseVersion) => Circumstances | null {
  // A final that version 1.0.0 froze has no pinned calibrations, and stays final until it is amended.
  if (frozen !== null && frozen.pins.calibrations === undefined) return () => null;
  const finalSet = cases.some(({ settings }) => settings.set === 'hidden') ? 'hidden' : 'public';
  const judged = new Set<Hash>();
  const patches = new Map<Hash, PatchFacts[]>(cases.map(({ hash }) => [hash, []]));
  for (const { caseVersion, facts } of attempts) {
    if (!isInterruption(facts.mishap?.kind)) judged.add(caseVersion);
    patches.get(caseVersion)?.push(...facts.patches);
  }
  return ({ hash, settings }) => {
    const track = rules.tracks.find(({ id }) => id === settings.track);
    const isInFinal = frozen !== null && settings.set === finalSet;
    return track === undefined
      ? null
      : { track, isInFinal, hasVerdicts: judged.has(hash), patches: patches.get(hash) ?? [] };
  };
}

/** For each case, the kills in doubt whose test is accepted. */
function acceptedKillsInDoubt(
  adversarial: Snapshot['adversarial'],
  journal: Snapshot['journal'],
): (id: string) => AdversarialResult[] {
  const kills = adversarial.filter(isKillInDoubt);
  const accepted = kills.length === 0 ? undefined : standingRulings({ journal, cases: [] }).acceptedTests;
  return (id) => kills.filter((kill) => kill.case === id && accepted?.get(id)?.includes(kill.test));
}

function describeCase(
  store: Store,
  version: CaseVersion,
  circumstances: Circumstances | null,
  killsInDoubt: AdversarialResult[],
): SnapshotCase {
  const { id, hash, settings, tests } = version;
  const calibration = store.calibrations.official(hash);
  const failureCategory = calibration?.asItStands.build.failure && calibration.qualification?.category;
  return {
    id,
    track: settings.track,
    set: settings.set,
    version: hash,
    arch: settings.arch ?? calibration?.venue.arch ?? null,
    tags: settings.tags,
    ...(failureCategory && { failureCategory }),
    passesAsItStands: calibration?.passesAsItStands ?? false,
    privateTestsWithheld: tests.private === null,
    setAside: calibration?.setAside ?? [],
    ...(circumstances && {
      weaknesses: findWeaknesses({
        ...circumstances,
        blobs: store.blobs,
        version,
        calibration,
        killsInDoubt,
        strayCheck: strayCheckOf(store, hash),
      }),
      evidence: evidenceOfCase(version, calibration),
    }),
  };
}

function describeBrokenCase({ id, track, set }: BrokenCase): SnapshotCase {
  return {
    id,
    track,
    set,
    version: null,
    arch: null,
    tags: [],
    passesAsItStands: false,
    privateTestsWithheld: false,
    setAside: [],
  };
}

function disclosureCaveats({ rules, entries }: Roster, journal: Snapshot['journal']): Caveat[] {
  const { disqualified } = standingRulings({ journal, cases: [] });
  return entries.flatMap((entry) => {
    const missing = missingDisclosures(rules, entry);
    const message = `${entry.team} has not disclosed: ${missing.join(', ')}.`;
    return missing.length === 0 || disqualified.has(entry.team)
      ? []
      : entry.tracks.map((track) => ({ code: 'missing-disclosure', message, track, team: entry.team }));
  });
}

function damageCaveats({ versions }: FolderContent): Caveat[] {
  return damageOf(versions).map(({ team, problem }) => ({
    code: 'damaged-entry',
    message: describeProblem(problem),
    team,
  }));
}

export function snapshotTeams({ entries }: Roster): Snapshot['teams'] {
  return entries.map(({ team, settings, tracks, hash }) => ({
    id: team,
    name: settings.name ?? null,
    members: settings.members,
    tracks,
    version: hash,
  }));
}

/** The stored facts about what the folder holds now. Results of a team or a case that is gone stay stored, unused. */
export function takeSnapshot(store: Store, reading: Reading): Snapshot {
  const { roster, pairs, folder, frozen } = reading;
  const isWhole = roster.unreadCases === undefined;
  const isSuperseded = findSuperseded(reading);
  // Asked before the journal is read, or an appeal that is taken in meanwhile would be in neither.
  const toCome = appealsToCome(store, roster.rules);
  // One transaction, so that another process's writes are seen whole or not at all.
  return store.connection.database.transaction((): Snapshot => {
    const selected = new Map(
      (isWhole ? store.attempts.selected() : []).map((attempt) => [pairKey(attempt.team, attempt.case), attempt]),
    );
    const circumstancesOf = circumstancesIn(roster, frozen, selected.values());
    const journal = store.journal.all();
    const adversarial = roster.cases
      .flatMap(({ hash }) => store.adversarial.official(hash))
      .map(({ results, ...result }) => result);
    const killsIn = acceptedKillsInDoubt(adversarial, journal);
    const cases = [
      ...roster.cases.map((version) => describeCase(store, version, circumstancesOf(version), killsIn(version.id))),
      ...roster.brokenCases.map(describeBrokenCase),
    ];
    const imported = new Map(roster.usage?.map((row) => [pairKey(row.team, row.case), row.usage]));
    // A final that version 1.0 froze keeps its costs until it is amended.
    const keepsOldCosts = frozen !== null && frozen.pins.calibrations === undefined;
    const priced = (facts: AttemptFacts): Usage =>
      atPrices(facts.usage, roster.rules.models, keepsOldCosts ? undefined : storedTokens(store.blobs, facts));
    const isOutdated = findOutdated(store, reading);
    const snapshot: Snapshot = {
      rules: roster.rules,
      frozen: frozen !== null,
      amendments: amendmentsOf(journal),
      cases: cases.sort((a, b) => compareNatural(a.id, b.id)),
      teams: snapshotTeams(roster),
      results: pairs.flatMap((pair) => {
        const attempt = selected.get(pairKey(pair.entry.team, pair.case.id));
        if (attempt?.track !== pair.track.id) return [];
        const usage =
          pair.offer.kind === 'patches' ? imported.get(pairKey(attempt.team, attempt.case)) : priced(attempt.facts);
        // Not a spread: V8 would give each result a hidden class of its own, and reading the results would be slow.
        return Object.assign({}, attempt, {
          facts: usage && usage !== attempt.facts.usage ? { ...attempt.facts, usage } : attempt.facts,
          stale: !isCurrent(pair, attempt) || isOutdated(attempt) || isSuperseded(attempt),
        });
      }),
      adversarial,
      journal,
      caveats: [
        ...disclosureCaveats(roster, journal),
        ...appealCaveats(roster, journal),
        ...(toCome === null ? [] : roster.rules.tracks.map(({ id }) => ({ ...toCome, track: id }))),
        ...(frozen === null ? damageCaveats(folder) : []),
      ],
    };
    const repeats = isWhole ? store.attempts.reruns() : [];
    snapshot.caveats.push(...dueRecheckCaveats(reading, snapshot, repeats));
    const compared = withOtherTeams(store.blobs, snapshot);
    const reruns = stagingRechecks(reading, journal, repeats);
    return withChangedVerdicts(withSealCaveats(store, reading, compared), reruns);
  })();
}
