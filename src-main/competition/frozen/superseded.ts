import { PROTOCOL, type Attempt, type Caveat, type Snapshot } from '../../model/index.ts';
import type { Store } from '../../store/index.ts';
import { environmentOf } from '../../trial/index.ts';
import type { Reading } from '../reading.ts';
import { isThisEvaluator } from './drift.ts';

const AUDIT_VERSION_OF_PROTOCOL_1 = 4;

const isOlder = ({ protocol = 1 }: { protocol?: number }): boolean => protocol !== PROTOCOL;

/** An attempt with no environment never reached the case, so no protocol had a say in it. */
const isByOlderProtocol = ({ environment, facts }: Attempt): boolean => environment !== null && isOlder(facts);

/**
 * Whether the next run judges an attempt again although its case and entry are the same: an older protocol judged it,
 * or it faced other conditions than the pinned ones. A final that another evaluator froze stays as it is.
 */
export function findSuperseded({ roster, frozen }: Reading): (attempt: Attempt) => boolean {
  if (frozen === null) return isByOlderProtocol;
  // An amendment that was undone leaves its results behind, which are not those of the final that stands again.
  if (frozen.pins.calibrations === undefined) return ({ facts }) => !isOlder(facts);
  if (!isThisEvaluator(frozen.pins)) return () => false;
  const trackIds = new Map(roster.cases.map(({ id, settings }) => [id, settings.track]));
  const due = new Map(
    frozen.pins.calibrations.flatMap(({ case: id, key, calibration }) => {
      const track = roster.rules.tracks.find((each) => each.id === trackIds.get(id));
      return track === undefined ? [] : [[id, environmentOf(key, calibration, track)] as const];
    }),
  );
  return ({ case: id, environment }) => environment !== null && environment !== (due.get(id) ?? environment);
}

/**
 * Whether a check has since changed what counts on the attempt's case. A check with another runner says little about
 * the attempt, unless it found an unstable test. After a freeze the pins decide, but protocol 1 pinned no calibrations.
 */
export function findOutdated({ calibrations }: Store, { roster, frozen }: Reading): (attempt: Attempt) => boolean {
  const isOlderFinal = frozen !== null && frozen.pins.calibrations === undefined;
  const auditVersion = isOlderFinal ? AUDIT_VERSION_OF_PROTOCOL_1 : undefined;
  const due = new Map(
    roster.cases.flatMap(({ id, hash, settings }) => {
      const [key, calibration] = [calibrations.officialKey(hash), calibrations.official(hash)];
      const track = roster.rules.tracks.find((each) => each.id === settings.track);
      if (key === null || calibration === null || track === undefined) return [];
      const isUnstable = calibration.setAside.some(({ why }) => why === 'unstable');
      if (!isUnstable && (frozen !== null || calibration.fault !== null)) return [];
      const runner = isUnstable ? null : calibration.venue.runner;
      return [[id, { runner, environment: environmentOf(key, calibration, track, auditVersion) }] as const];
    }),
  );
  return ({ case: id, environment, facts }) => {
    const wanted = due.get(id);
    if (wanted === undefined || environment === null || environment === wanted.environment) return false;
    return wanted.runner === null || wanted.runner === facts.venue?.runner;
  };
}

/** Says why results are stale after an upgrade, once for each track and set. It also covers cases found void before it. */
export function olderProtocolCaveats(store: Store, { cases, results, teams }: Snapshot): Caveat[] {
  const judged = new Set(results.filter(isByOlderProtocol).map((result) => result.case));
  const entered = new Set(teams.flatMap(({ tracks }) => tracks));
  const caveats = new Map<string, Caveat>();
  for (const { id, track, set, version, passesAsItStands } of cases) {
    if (track === null || version === null || !entered.has(track)) continue;
    const isDue = passesAsItStands ? isOlder(store.calibrations.official(version) ?? {}) : judged.has(id);
    if (!isDue) continue;
    const what = passesAsItStands ? 'found a case void' : 'judged some results';
    const message = `An earlier Patchcourt ${what}, and this one may judge differently. The next run does it again.`;
    // The case limits the caveat to its set. Scoring would drop a caveat that names a void case.
    const caveat = { code: 'older-protocol' as const, message, track, ...(!passesAsItStands && { case: id }) };
    caveats.set(JSON.stringify([track, passesAsItStands || set]), caveat);
  }
  return [...caveats.values()];
}
