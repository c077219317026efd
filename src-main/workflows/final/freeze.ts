import {
  checkSelection,
  displacedTeams,
  isAfterDeadline,
  maskSecretTests,
  wordAmendment,
  type Competition,
  type EngineOptions,
} from '../../competition/index.ts';
import { damageOf } from '../../folder/index.ts';
import { describeProblem, hashValue, InputError, type Hash } from '../../lib/index.ts';
import type { Drift, Pins, Roster, RunnerKind } from '../../model/index.ts';
import { rankSnapshot } from '../../scoring/index.ts';
import { takeJudgeLock, withFreezeLock } from '../../store/index.ts';
import { amendedChanges, amendedRoster } from './amendment.ts';
import { pin } from './pin.ts';

export interface FreezeRequest extends EngineOptions {
  who: string;
}

export interface AmendRequest extends FreezeRequest {
  reason: string;
  /** Only these cases; by default every case that differs. */
  cases?: readonly string[];
  /** Takes competition.yaml as it is now, too. */
  rules?: boolean;
}

/** Refuses during a run, and waits for any check to end. */
async function holdingLocks<Result>(
  { store }: Competition,
  request: FreezeRequest,
  work: () => Promise<Result>,
): Promise<Result> {
  const release = takeJudgeLock(store.folder);
  try {
    return await withFreezeLock(store.folder, 'pinning', request, work);
  } finally {
    release();
  }
}

/** A version that `watch` received in time must not be shut out because the watcher was stopped before its intake. */
function checkNoVersionWaits({ store }: Competition, { rules }: Roster): void {
  const waiting = store.deliveries
    .waiting()
    .find(({ kind, received }) => kind === 'version' && !isAfterDeadline(rules, received));
  if (waiting === undefined) return;
  throw new InputError(
    `A version of ${waiting.mailbox} arrived at ${waiting.received}, and is not taken in yet.`,
    `Watch the inbox until it is. To do without it, stop watching and remove ${store.deliveries.folderOf(waiting)}.`,
  );
}

/** The roster as the folder holds it now. Entries cannot be amended, so any doubt about them is settled first. */
async function rosterToFreeze(competition: Competition): Promise<Roster> {
  await competition.refresh();
  const reading = await competition.reading();
  if (reading.frozen !== null) throw new InputError('The competition is already frozen.', 'Correct it with `amend`.');
  checkNoVersionWaits(competition, reading.roster);
  const [damage] = damageOf(reading.folder.versions);
  if (damage !== undefined)
    throw new InputError(`The final version of ${damage.team} is in doubt.`, describeProblem(damage.problem));
  const displaced = displacedTeams(competition.store, reading);
  if (displaced.length === 0) return reading.current;
  const teams = displaced.map(({ team }) => team).join(', ');
  throw new InputError(`The final version of ${teams} is in doubt.`, displaced.map(({ message }) => message).join(' '));
}

/** Pins the entries, cases, calibrations, images, rules and evaluator. From then on the pins are judged, not the folder. */
export function freeze(competition: Competition, request: FreezeRequest): Promise<{ hash: Hash; pins: Pins }> {
  const { store } = competition;
  return holdingLocks(competition, request, async () => {
    // Calibrating can take hours, so intake stays open until it is done. What arrived meanwhile is then pinned too.
    let pins = await pin(competition, await rosterToFreeze(competition), request);
    return withFreezeLock(store.folder, 'intake', request, async () => {
      for (;;) {
        const roster = await rosterToFreeze(competition);
        if (hashValue(roster) === hashValue(pins.roster)) break;
        pins = await pin(competition, roster, request);
      }
      const hash = store.pins.keep(pins);
      store.calibrations.forgetSinceFreeze();
      competition.decide([{ kind: 'freeze', pins: hash }], { who: request.who, why: 'The final begins.' });
      return { hash, pins };
    });
  });
}

/** Pins corrected cases and images, and what later checks found, in the open. Entries never change. The next run judges whoever it affects. */
export function amend(
  competition: Competition,
  request: AmendRequest,
): Promise<{ runner: RunnerKind; changes: Drift[] }> {
  return holdingLocks(competition, request, async () => {
    await competition.refresh();
    const { current, frozen } = await competition.reading();
    if (frozen === null)
      throw new InputError('The competition is not frozen.', 'Edit the folder and `run`, or `freeze` it first.');
    // A case that was removed from the folder can be named too.
    checkSelection({ ...current, cases: [...current.cases, ...frozen.pins.roster.cases] }, { cases: request.cases });
    const roster = amendedRoster(frozen.pins.roster, current, request);
    const pins = await pin(competition, roster, { ...request, runner: request.runner ?? frozen.pins.runner });
    const changes = amendedChanges(frozen.pins, pins);
    if (changes.length === 0 && pins.runner === frozen.pins.runner) {
      throw new InputError(
        `No ${request.cases === undefined ? '' : 'chosen '}case or image differs from what is pinned.`,
        'Correct one first, or `check` it again. Entries cannot be amended, and rules need --rules.',
      );
    }
    const cases = [...frozen.pins.roster.cases, ...current.cases];
    const hidden = [
      ...cases.filter(({ settings }) => settings.set === 'hidden'),
      ...current.brokenCases.filter(({ set, track }) => set === 'hidden' || track === null),
    ].map(({ id }) => id);
    const subject = { cases, about: changes.map(({ id }) => id), teams: roster.entries.map(({ team }) => team) };
    const reason = maskSecretTests(competition.store, request.reason.trim(), subject, '[withheld]');
    const { set, tracks } = rankSnapshot(await competition.snapshot());
    const ranksBefore = tracks.flatMap(({ id, rows }) =>
      rows.flatMap(({ team, rank }) => (rank === null ? [] : { set, track: id, team, rank })),
    );
    const hash = competition.store.pins.keep(pins);
    const decision = {
      kind: 'amend',
      pins: hash,
      changes: wordAmendment(reason, changes, hidden),
      ranksBefore,
    } as const;
    competition.decide([decision], { who: request.who, why: request.reason });
    return { runner: pins.runner, changes };
  });
}
