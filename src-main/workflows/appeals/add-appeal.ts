import { z } from 'zod';
import { checkSelection, parseMoment, type Competition } from '../../competition/index.ts';
import { hashValue, InputError } from '../../lib/index.ts';
import { APPEAL_SUBJECTS, appealsOf, shortAppealId, type Rules, type Snapshot } from '../../model/index.ts';
import { standingRulings } from '../../scoring/index.ts';
import { casesKnownTo } from './release.ts';

const LONGEST_REASON = 5000;

/** What a team says. */
export const appealSchema = z.strictObject({
  /** Left out only to contest a disqualification. */
  case: z.string().optional(),
  about: z.enum(APPEAL_SUBJECTS).optional(),
  reason: z.string(),
});

export interface AppealRequest extends z.infer<typeof appealSchema> {
  team: string;
  /** Any text that identifies this delivery. The same receipt of the same team never makes a second appeal. */
  receipt?: string;
  /** By default now. */
  received?: string;
  /** In place of `received`: a time from the judge's own clock, which may have stepped back since. */
  seen?: string;
  /** The organizer who enters it, and who may name any case. Without one, every refusal is fit to go to the team. */
  who?: string;
}

function checkWindow({ cadence: { appeals_from: from, appeals_until: until } }: Rules, received: string): void {
  if (from !== undefined && Date.parse(received) < Date.parse(from))
    throw new InputError(`Appeals are taken from ${from}, and this one arrived at ${received}.`, 'Send it again then.');
  if (until !== undefined && Date.parse(received) > Date.parse(until))
    throw new InputError(
      `Appeals were taken until ${until}, and this one arrived at ${received}.`,
      'If it reached an organizer in time, that organizer can enter it with its time of receipt.',
    );
}

/** A hidden case gets the very refusal of a case that does not exist. */
function checkMayContest(snapshot: Snapshot, { team, case: caseId, about, who }: AppealRequest): void {
  const tracks = snapshot.teams.find(({ id }) => id === team)?.tracks;
  if (tracks === undefined) throw new InputError(`${team} has no entry to appeal for.`, 'Enter a version first.');
  if (caseId === undefined) {
    if (standingRulings(snapshot).disqualified.has(team) && (about ?? 'ruling') === 'ruling') return;
    throw new InputError('The appeal names no case.', 'Name one. Only an appeal against a disqualification has none.');
  }
  const track = snapshot.cases.find(({ id }) => id === caseId)?.track;
  const isKnown = who !== undefined || casesKnownTo(snapshot, team).has(caseId);
  if (!isKnown || track === undefined || (track !== null && !tracks.includes(track)))
    throw new InputError(`${team} has no case "${caseId}" to contest.`, "Name a case from the team's feedback.");
}

/** Journals an appeal. `added` is false for a receipt that was taken in before, even if the window has closed since. */
export async function addAppeal(
  competition: Competition,
  request: AppealRequest,
): Promise<{ id: string; added: boolean }> {
  const { team, case: caseId, about = caseId === undefined ? 'ruling' : 'verdict', who } = request;
  const [reason, received] = [request.reason.trim(), request.seen ?? parseMoment(request.received)];
  const key = hashValue(['appeal', team, request.receipt ?? [caseId ?? null, reason, received]]);
  const id = shortAppealId(key);
  const { store } = competition;
  const isTaken = (): boolean => appealsOf(store.journal.all()).some((appeal) => appeal.key === key);
  if (isTaken()) return { id, added: false };

  if (reason === '') throw new InputError('An appeal needs a reason.', 'Say what is wrong.');
  if (reason.length > LONGEST_REASON)
    throw new InputError(`The reason has ${reason.length} characters.`, `Shorten it to ${LONGEST_REASON}.`);
  if (who !== undefined)
    checkSelection(await competition.roster(), { teams: [team], cases: caseId === undefined ? [] : [caseId] });
  const snapshot = await competition.snapshot();
  checkWindow(snapshot.rules, received);
  checkMayContest(snapshot, request);

  // Another process may have taken it in while the snapshot was made.
  const added = store.connection.change(() => {
    if (isTaken()) return false;
    const decision = { kind: 'appeal', appeal: key, team, onCase: caseId ?? null, about, received } as const;
    competition.decide([decision], { who: who ?? 'inbox', why: reason });
    return true;
  });
  store.journal.flush();
  competition.tell('results');
  return { id, added };
}
