import type { Caveat, Snapshot } from '../../model/index.ts';
import { standingRulings } from '../../scoring/index.ts';
import type { Store } from '../../store/index.ts';
import type { Reading } from '../reading.ts';
import { unknownAuditRuleCaveats } from '../unknown-audit-rules.ts';
import { displacedTeams } from './displaced-teams.ts';
import { laterFindingCaveats } from './since-freeze.ts';
import { olderProtocolCaveats } from './superseded.ts';

/** Adds what an upgrade or a change of the rules has put in doubt or, after the freeze, what a later check has. */
export function withSealCaveats(store: Store, reading: Reading, snapshot: Snapshot): Snapshot {
  const caveats: Caveat[] =
    reading.frozen === null
      ? [
          ...olderProtocolCaveats(store, snapshot),
          ...displacedTeams(store, reading),
          ...unknownAuditRuleCaveats(reading),
        ]
      : laterFindingCaveats(store, reading.frozen.pins, new Set(standingRulings(snapshot).voidCases.keys()));
  return { ...snapshot, caveats: [...snapshot.caveats, ...caveats] };
}
