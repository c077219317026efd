import { checkAgent } from '../../agent/index.ts';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  canBeFinal,
  finalVersions,
  isAfterDeadline,
  parseAnyMoment,
  parseMoment,
  type Competition,
  type CompetitionView,
  type Reading,
} from '../../competition/index.ts';
import {
  checkFolderName,
  findChild,
  hashVersionFolder,
  isZip,
  listChildren,
  listFoldersIn,
  nameKey,
  readEntry,
  RECEIPT_FILE,
  subfolderOf,
  SUBMISSIONS_FOLDER,
  unpackEntry,
  warningsForSender,
  withDraft,
  type Receipt,
  type SubmittedVersion,
} from '../../folder/index.ts';
import { hashBytes, InputError, move, plural, type Problem } from '../../lib/index.ts';
import { standingEntries } from '../../model/index.ts';
import { withFreezeLock } from '../../store/index.ts';
import { carryDetailsOver } from './carry-details.ts';
import { findOwnImage, type OwnImage } from './intake-image.ts';
import { scopeOfIntake, scopeOfTeam } from './intake-scope.ts';
import { senderViewOf } from './sender-view.ts';

export interface VersionRow {
  team: string;
  version: string;
  received: string;
  status: 'final' | 'valid' | 'late' | 'invalid';
  /** It is final because the team named it, so a later version does not take its place. */
  named: boolean;
  problem: Problem | null;
}

interface SentVersion {
  team: string;
  path: string;
  /** Set if the team hears the answer: whether the version is taken, and its tracks, then depend on no other case's id. */
  knownCases?: ReadonlySet<string>;
}

/** `warnings` name the files that will not be judged as they were meant, such as a patch for a misspelt case. */
type ReceivedVersion = VersionRow & { warnings: Problem[]; image?: OwnImage };

/** Oldest first. */
export async function listVersions(competition: CompetitionView): Promise<VersionRow[]> {
  const { roster, folder, frozen } = await competition.reading();
  const journal = competition.store.journal.all();
  const finals = finalVersions(roster.rules, folder.versions, journal);
  const choices = standingEntries(journal).flatMap(({ decision }) =>
    decision.kind === 'select-entry' ? decision : [],
  );
  const isPinned = (each: SubmittedVersion | undefined): boolean =>
    roster.entries.some(({ hash }) => hash === each?.entry.hash);
  // Two versions are one entry if they differ only in a patch for no case. Calling both final would tell that.
  const isFinal = (each: SubmittedVersion): boolean =>
    frozen === null || isPinned(finals.get(each.team)) ? finals.get(each.team) === each : isPinned(each);
  return folder.versions.map((each) => {
    const { team, version, received, problem } = each;
    const status = problem ? 'invalid' : !canBeFinal(roster.rules, each) ? 'late' : isFinal(each) ? 'final' : 'valid';
    const named = status === 'final' && choices.some((choice) => choice.team === team && choice.version === version);
    return { team, version, received, status, named, problem };
  });
}

/** A team's id as its folder spells it. */
function knownTeam(root: string, written: string): string | undefined {
  const withVersions = listFoldersIn(root, SUBMISSIONS_FOLDER).filter(
    ({ name, path }) => nameKey(name) === nameKey(written) && listChildren(path).length > 0,
  );
  return [...listFoldersIn(root, 'entries'), ...withVersions].find(({ name }) => nameKey(name) === nameKey(written))
    ?.name;
}

function checkDailyLimit({ roster }: Reading, earlier: readonly SubmittedVersion[], received: string): void {
  const most = roster.rules.cadence.submissions_per_day ?? Infinity;
  const day = received.slice(0, 10);
  if (earlier.filter((each) => each.received.startsWith(day)).length < most) return;
  throw new InputError(
    `The team has had its ${plural(most, 'submission')} on ${day} (UTC).`,
    'It may submit again on the next day.',
  );
}

async function takeVersionIn(
  competition: Competition,
  request: SentVersion,
  received: string,
): Promise<ReceivedVersion> {
  const scope = scopeOfIntake(competition, request.team, received);
  const reading = await competition.about(scope).reading();
  if (reading.frozen !== null) throw new InputError('The entries are frozen.', 'No version can be added now.');
  const known = knownTeam(competition.folder, request.team);
  const team = known ?? request.team.normalize('NFC');
  if (known === undefined) checkFolderName(team, 'team');
  const earlier = reading.folder.versions.filter((each) => each.team === team && !each.isDamaged);
  const { version, own, warnings } = await withDraft(competition.folder, async (draft) => {
    const context = { ...reading.roster, team, root: draft };
    const view = senderViewOf(reading.roster, request.knownCases);
    const sent = { path: request.path, mayNameOthers: view.hasSecrets };
    await unpackEntry(sent, { ...context, ...view.cases }, competition.blobs);
    const moreTracks = view.unlistedIn(draft).tracks;
    const hash = isZip(request.path)
      ? hashBytes(readFileSync(request.path))
      : await hashVersionFolder(draft, competition.blobs);
    const lostDetails = carryDetailsOver(draft, { root: competition.folder, reading, team, until: received });
    const entry = await readEntry(draft, { ...context, moreTracks }, competition.blobs);
    const { submission, tracks } = entry;
    const warnings = [...lostDetails, ...warningsForSender(entry, reading.roster)];
    const own = await findOwnImage(competition, team, submission);
    // The same thing sent twice in a row is one submission.
    if (earlier.findLast((each) => each.received <= received)?.version === hash)
      return { version: hash, own, warnings };
    checkDailyLimit(reading, earlier, received);
    const isValid =
      submission.kind === 'agent'
        ? checkAgent(competition.blobs, submission.files) === null
        : submission.kind !== 'broken';
    const asReceived = { couldBeFinal: isValid && !isAfterDeadline(reading.roster.rules, received), tracks };
    const files = await hashVersionFolder(draft, competition.blobs);
    const receipt: Receipt = {
      version: hash,
      received,
      files,
      asReceived,
      ...(moreTracks.length > 0 && { moreTracks }),
    };
    writeFileSync(join(draft, RECEIPT_FILE), `${JSON.stringify(receipt, null, 2)}\n`);
    const submissions = subfolderOf(competition.folder, SUBMISSIONS_FOLDER);
    const teamFolder = findChild(submissions, team)?.path ?? join(submissions, team);
    mkdirSync(teamFolder, { recursive: true });
    let number = listChildren(teamFolder).filter(({ kind }) => kind !== 'file').length + 1;
    while (existsSync(join(teamFolder, String(number)))) number += 1;
    move(draft, join(teamFolder, String(number)));
    return { version: hash, own, warnings };
  });
  own?.pin();
  competition.markFolderChanged();
  const row = (await listVersions(competition.about(scope))).findLast(
    (each) => each.team === team && each.version === version && each.received <= received,
  );
  if (row === undefined) throw new Error(`The version ${version} was stored and cannot be found.`);
  return { ...row, warnings, ...(own && { image: own.image }) };
}

/**
 * Keeps a version for good, valid or not, and gives its receipt. What cannot be unpacked safely is refused.
 * A freeze in another process either sees the version or comes first, and then the version is refused.
 * `seen` is a time from the judge's own clock. Unlike `received`, it may lie ahead, since a clock can step back.
 */
export async function addVersion(
  competition: Competition,
  request: SentVersion & { received?: string; seen?: string },
): Promise<ReceivedVersion> {
  // The time of receipt is taken before waiting for the lock, so that the wait cannot make a version late.
  const received = request.seen ?? parseMoment(request.received);
  return withFreezeLock(competition.store.folder, 'intake', {}, () => takeVersionIn(competition, request, received));
}

export interface Choice {
  team: string;
  /** A receipt or its start. By default the last valid version before the deadline. */
  version?: string;
  /** When the team asked. */
  received?: string;
  who: string;
}

async function recordChoice(competition: Competition, choice: Choice, asked: string): Promise<VersionRow> {
  const view = competition.about(scopeOfTeam(choice.team));
  const reading = await view.reading();
  const team = knownTeam(competition.folder, choice.team);
  const prefix = choice.version?.toLowerCase() ?? '';
  const matching = (await listVersions(view)).filter((row) => row.team === team && row.version.startsWith(prefix));
  const row = matching.findLast(({ status }) => status === 'final' || status === 'valid');
  if (reading.frozen !== null)
    throw new InputError('The entries are frozen.', 'The final versions can no longer change.');
  if (row === undefined) {
    const cause =
      matching.length === 0 ? `${choice.team} has no such version.` : `That version is ${matching.at(-1)?.status}.`;
    throw new InputError(cause, '`entry list` shows which versions can be final.');
  }
  if (prefix !== '' && new Set(matching.map(({ version }) => version)).size > 1) {
    throw new InputError(`Several versions start with "${prefix}".`, 'Give more of the receipt.');
  }
  if (row.status !== 'final' && isAfterDeadline(reading.roster.rules, asked)) {
    throw new InputError('The deadline has passed.', 'If the team asked before it, say when with --received.', {
      field: 'received',
    });
  }
  competition.markFolderChanged();
  competition.decide([{ kind: 'select-entry', team: row.team, version: row.version }], {
    who: choice.who,
    why: `Named as final on ${asked}.`,
  });
  return { ...row, status: 'final', named: true };
}

/** Names a team's final version, in the journal. */
export async function selectVersion(competition: Competition, choice: Choice): Promise<VersionRow> {
  // The journal's order decides between choices, so a time in the future does no harm.
  const asked = parseAnyMoment(choice.received);
  return withFreezeLock(competition.store.folder, 'intake', {}, () => recordChoice(competition, choice, asked));
}
