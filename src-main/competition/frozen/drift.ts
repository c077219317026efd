import { AUDIT_VERSION } from '../../audit/index.ts';
import { hashValue, VERSION } from '../../lib/index.ts';
import { PROTOCOL, type Drift, type Evaluator, type Pins, type Roster } from '../../model/index.ts';

export const THIS_EVALUATOR: Evaluator = { version: VERSION, protocol: hashValue([PROTOCOL, AUDIT_VERSION]) };

/** Whether this program judges as the one that made the pins did. */
export function isThisEvaluator({ evaluator, calibrations }: Pins): boolean {
  return evaluator.protocol === THIS_EVALUATOR.protocol && calibrations !== undefined;
}

export function compareById(
  kind: Drift['kind'],
  pinned: ReadonlyMap<string, string>,
  now: ReadonlyMap<string, string>,
): Drift[] {
  return [...new Set([...pinned.keys(), ...now.keys()])]
    .filter((id) => pinned.get(id) !== now.get(id))
    .map((id) => ({ kind, id, change: !pinned.has(id) ? 'added' : now.has(id) ? 'changed' : 'removed' }));
}

function casesOf({ cases, brokenCases }: Roster): Map<string, string> {
  return new Map([
    ...cases.map(({ id, hash, settings }) => [id, hashValue([hash, settings.track, settings.set])] as const),
    ...brokenCases.map(({ id }) => [id, 'broken'] as const),
  ]);
}

function entriesOf({ entries }: Roster): Map<string, string> {
  return new Map(entries.map(({ team, hash, settings }) => [team, hashValue([hash, settings.tracks])]));
}

/** How the folder and this program differ from what is pinned. Images are compared when an engine is at hand. */
export function findDrift(pins: Pins, now: Roster): Drift[] {
  const { version, protocol } = pins.evaluator;
  return [
    ...compareById(
      'rules',
      new Map([['rules', hashValue(pins.roster.rules)]]),
      new Map([['rules', hashValue(now.rules)]]),
    ),
    ...compareById('case', casesOf(pins.roster), casesOf(now)),
    ...compareById('entry', entriesOf(pins.roster), entriesOf(now)),
    ...compareById(
      'evaluator',
      new Map([[version, version + protocol]]),
      new Map([[version, VERSION + THIS_EVALUATOR.protocol]]),
    ),
  ];
}
