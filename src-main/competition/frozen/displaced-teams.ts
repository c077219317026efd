import { namesUnknownTrack, type SubmittedVersion } from '../../folder/index.ts';
import { describeProblem } from '../../lib/index.ts';
import type { Caveat, EntryVersion, JournalEntry, Rules } from '../../model/index.ts';
import { standingRulings } from '../../scoring/index.ts';
import type { Store } from '../../store/index.ts';
import type { Reading } from '../reading.ts';
import { canBeFinal, chooseAmong, finalVersions } from './final-versions.ts';

/** A receipt of protocol 1 does not say whether its version could be final, so that is inferred. */
function couldOnceBeFinal(store: Store, version: SubmittedVersion): boolean {
  if (version.isDamaged) return false;
  if (version.asReceived?.couldBeFinal === true) return true;
  if (version.asReceived === undefined && namesUnknownTrack(version.problem)) return true;
  // A broken version has another hash than it had when it was judged.
  return version.problem === null && store.attempts.hasJudged(version.team, version.entry.hash);
}

/** The teams whose final version is no longer one, so that an older version stands in or the team is gone. */
function lostVersions(
  store: Store,
  rules: Rules,
  versions: readonly SubmittedVersion[],
  journal: readonly JournalEntry[],
): Map<string, string> {
  const finals = finalVersions(rules, versions, journal);
  const once = versions.filter((version) => canBeFinal(rules, version) || couldOnceBeFinal(store, version));
  const lost = [...chooseAmong(once, journal).values()].filter((version) => !canBeFinal(rules, version));
  return new Map(
    lost.map(({ team, version, problem }) => {
      const standIn = finals.get(team)?.version.slice(0, 12);
      const why = problem === null ? 'It arrived after the present deadline.' : describeProblem(problem);
      const cure =
        standIn === undefined
          ? `No other version can stand in. Restore the rules, add a version, or remove submissions/${team}.`
          : `The version ${standIn} stands in. Restore the rules, add a version, or confirm the stand-in with \`entry select\`.`;
      return [team, `The version ${version.slice(0, 12)} of ${team} can no longer be final. ${why} ${cure}`];
    }),
  );
}

function lostTracks(store: Store, entry: EntryVersion, final: SubmittedVersion | undefined): string | null {
  const { team, tracks, submission } = entry;
  if (submission.kind === 'broken' && namesUnknownTrack(submission.problem))
    return `The entry of ${team} names a track that the rules lack. ${describeProblem(submission.problem)}`;
  if (tracks.length > 0) return null;
  const before = final?.asReceived?.tracks ?? store.attempts.tracksOf(team);
  if (before.length === 0) return null;
  return `${team} was in ${before.join(', ')} and is now in no track. Restore the rules and cases, or remove or disqualify the team.`;
}

/** The teams that a change of the rules has moved to an older version, or out of the ranking. Only before the freeze. */
export function displacedTeams(store: Store, { current, folder }: Reading): Caveat[] {
  const journal = store.journal.all();
  const messages = lostVersions(store, current.rules, folder.versions, journal);
  const finals = finalVersions(current.rules, folder.versions, journal);
  for (const entry of current.entries) {
    const message = messages.get(entry.team) ?? lostTracks(store, entry, finals.get(entry.team));
    if (message !== null) messages.set(entry.team, message);
  }
  if (messages.size === 0) return [];
  const { disqualified } = standingRulings({ journal, cases: [] });
  return [...messages]
    .filter(([team]) => !disqualified.has(team))
    .map(([team, message]) => ({ code: 'displaced-entry', message, team }));
}
