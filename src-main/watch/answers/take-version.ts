import { join } from 'node:path';
import { isFolder, isZip, loadEntry, matchId, nameKey } from '../../folder/index.ts';
import { InputError, listSome, plural } from '../../lib/index.ts';
import type { EntryVersion, Snapshot } from '../../model/index.ts';
import type { Delivery } from '../../store/index.ts';
import { addVersion, listVersions, senderViewOf, type VersionRow } from '../../workflows/entries/index.ts';
import { quoted } from '../inbox/walk.ts';
import type { Take, Taking } from './take.ts';

const MOST_NAMED = 20;

const STATUS_LINES: Record<VersionRow['status'], string> = {
  final: "It is valid, and is the team's final version unless another follows or is named.",
  valid: "It is valid, but another version is the team's final one.",
  late: 'It is late: it came after the deadline. It is kept, but is not judged and cannot be final.',
  invalid: 'It is invalid. It is kept and counts as a submission, but is not judged and cannot be final.',
};

/** Whether this is the version that the delivery became. */
export function cameAs(delivery: Delivery, { team, received }: Pick<VersionRow, 'team' | 'received'>): boolean {
  return received === delivery.received && nameKey(team) === nameKey(delivery.mailbox);
}

/** Shows a misspelt case without the reader's warnings, which would tell a hidden case from no case. */
function coverageLines({ cases }: Snapshot, { submission, tracks }: EntryVersion): string[] {
  if (submission.kind !== 'patches') return [];
  const offered = new Set(submission.cases.map((each) => each.case));
  const open = cases.filter(({ set, track }) => set === 'public' && track !== null && tracks.includes(track));
  const lacking = open.map(({ id }) => id).filter((id) => !offered.has(id));
  const rest = lacking.length === 0 ? '' : `, and none for ${listSome(lacking, MOST_NAMED)}`;
  return [
    `It has patches for ${plural(open.length - lacking.length, 'public case')} of ${tracks.join(', ') || 'its tracks'}${rest}.`,
  ];
}

function unlistedLines({ names, holders }: { names: string[]; holders: string[] }): string[] {
  if (names.length === 0) return [];
  return [
    `It uses ${plural(names.length, 'name')} that no public case has. Such a patch counts only if a hidden case has that name.`,
    'So the version enters every track with hidden cases, unless its entry.yaml names `tracks`.',
    ...holders
      .slice(0, MOST_NAMED)
      .map(
        (name) => `${quoted(name)} holds folders. If those are cases, they are not judged. Send them as patches/CASE/.`,
      ),
  ];
}

async function addOnce({ competition, delivery, path, known }: Taking): Promise<VersionRow> {
  // After a kill the version may be stored already, and the entries frozen since.
  const stored = (await listVersions(competition)).find((row) => cameAs(delivery, row));
  return (
    stored ?? addVersion(competition, { team: delivery.mailbox, path, seen: delivery.received, knownCases: known })
  );
}

export const takeVersion: Take = async (taking) => {
  const { competition, delivery, path, known, word } = taking;
  if (!isZip(path) && !isFolder(path))
    throw new InputError(
      'This is not a zip, a folder or a diff.',
      'Send a version as a zip, tests as rebuttal-NAME.zip, or an appeal as appeal-NAME.yaml.',
    );
  // Each folder is an upload of its own, so this one would replace the team's patches for all other cases.
  if (isFolder(path) && matchId(delivery.name, [...known]) !== null)
    throw new InputError("One case's folder is not a version.", "Put the cases' folders in a folder called patches.");
  const row = await addOnce(taking);
  const { roster, folder } = await competition.reading();
  const version = folder.versions.find(({ team, received }) => team === row.team && received === row.received);
  return [
    `Receipt: ${row.version}`,
    ...(cameAs(delivery, row) ? [] : [`It is the same as the version of ${row.received}, and counts once.`]),
    STATUS_LINES[row.status],
    ...(row.problem === null ? [] : [word(row.problem)]),
    ...(version === undefined || row.problem !== null
      ? []
      : [
          ...coverageLines(await competition.snapshot(), loadEntry(competition.blobs, version)),
          ...unlistedLines(senderViewOf(roster, known).unlistedIn(join(competition.folder, version.folder))),
        ]),
  ];
};
