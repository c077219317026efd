import { stringify } from 'yaml';
import { testFilesOf } from '../../../agent/index.ts';
import { checkSelection, hasDeadlinePassed, type Competition } from '../../../competition/index.ts';
import { noteOnExtras, sharedExtras } from '../../../folder/index.ts';
import type { Selection } from '../../../judge/index.ts';
import { InputError, type Hash } from '../../../lib/index.ts';
import {
  fileOf,
  hashTree,
  loadTree,
  namesOfTeams,
  sortTree,
  type Blobs,
  type CaseVersion,
  type Track,
  type Tree,
  type TreeFile,
} from '../../../model/index.ts';
import { underFolder } from '../../../sandbox/index.ts';
import { loadTestSets } from '../../../trial/index.ts';
import { rebuttableCase, rebuttableCases } from '../proposals/proposals.ts';
import { listSurvivors } from '../survivors.ts';
import { patchMask } from './mask-patch.ts';

export const PATCHES_FOLDER = 'patches';

const README = `# Rebuttal packet

\`patches/CASE/\` holds the patches that passed the private tests. A pseudonym says nothing about any other patch.
\`cases/CASE/\` holds the source that they apply to, and the public tests.

Write a test that a right program passes and one of these patches fails:

| Files                    | Passes when                                                                           |
| ------------------------ | ------------------------------------------------------------------------------------- |
| \`NAME.in\` and \`NAME.out\` | The program prints the output. Without the \`.out\`, the organizers' reference gives it |
| \`NAME.sh\`                | It exits 0, run in the built source folder                                            |
| A file for the suite     | The case's \`suite\` command reports its tests as passed                                |

Give your reason in \`NAME.md\`. Test behaviour: a test that reads the source is flagged. Try a draft with

    patchcourt rebuttal try . --case CASE NAME.in

and send the organizers a zip of your \`CASE/\` folders.
`;

export interface Packet {
  files: Tree;
  hash: Hash;
  cases: { id: string; hidden: boolean; patches: number }[];
  /** For the organizer: what was left out, and what might still give a team away. */
  notes: string[];
}

function neededExtras(blobs: Blobs, version: CaseVersion): Tree {
  const { dockerfile, checker, validator } = version.settings;
  return sharedExtras(blobs, version, [dockerfile, version.settings.source_dockerfile, checker, validator]);
}

function caseFiles(blobs: Blobs, version: CaseVersion): Tree {
  const { suite } = version.settings;
  const settings = { ...version.settings, suite: suite && { ...suite, expect: { public: suite.expect.public } } };
  const tests = loadTestSets(blobs, version).public;
  return underFolder(`cases/${version.id}`, [
    fileOf(blobs, 'case.yaml', stringify(settings)),
    ...neededExtras(blobs, version),
    ...underFolder('source', loadTree(blobs, version.source)),
    ...underFolder('tests/public', tests === null ? [] : testFilesOf(blobs, tests)),
  ]);
}

function rulesText(name: string, tracks: readonly Track[]): string {
  return stringify({
    name,
    tracks: tracks.map(({ id, scoring, limits, emulation_factor }) => ({ id, scoring, limits, emulation_factor })),
  });
}

/** A competition folder with no entry, reference or private test, and the surviving patches as they were applied. */
export async function makePacket(
  competition: Competition,
  selection: Pick<Selection, 'tracks' | 'cases' | 'set'>,
): Promise<Packet> {
  const { blobs } = competition;
  const [roster, snapshot] = [await competition.roster(), await competition.snapshot()];
  checkSelection(roster, selection);
  if (roster.rules.cadence.score_visibility === 'none' && !hasDeadlinePassed(snapshot)) {
    throw new InputError(
      'The rules keep results from the teams until the deadline, and a packet shows which patches passed.',
      'Wait for `cadence.deadline`, or change `cadence.score_visibility`. With no deadline, freeze the competition first.',
    );
  }
  const survivors = await listSurvivors(competition, snapshot);
  const wanted = (
    selection.cases ? [...new Set(selection.cases)].map((id) => rebuttableCase(roster, id)) : rebuttableCases(roster)
  ).filter(
    ({ version, track }) =>
      (selection.tracks?.includes(track.id) ?? true) &&
      (selection.set ?? version.settings.set) === version.settings.set,
  );
  const withheld = hasDeadlinePassed(snapshot) ? [] : wanted.filter(({ version }) => version.settings.set === 'hidden');
  if (withheld.length > 0 && (selection.cases !== undefined || withheld.length === wanted.length)) {
    throw new InputError(
      'Hidden cases cannot be released before the deadline.',
      'Wait for `cadence.deadline`; with none set, freeze the competition first.',
    );
  }
  const notes = withheld.length > 0 ? ['The hidden cases are left out until the deadline.'] : [];
  if (roster.rules.cadence.deadline !== undefined && !hasDeadlinePassed(snapshot))
    notes.push('The deadline has not passed, so a team that gets this packet can still copy its patches.');
  const stale = new Set(snapshot.results.filter((result) => result.stale).map((result) => result.case));
  const chosen = wanted.filter((each) => !withheld.includes(each) && survivors.has(each.version.id));
  const changed = chosen.find(({ version }) => stale.has(version.id));
  if (changed !== undefined)
    throw new InputError(
      `The case ${changed.version.id} or a patch for it has changed since it was judged.`,
      'Judge it again with `run` first.',
    );
  if (chosen.length === 0)
    throw new InputError(
      'No patch has passed the private tests of these cases.',
      'Judge the competition with `run` first.',
    );

  notes.push(...chosen.flatMap(({ version }) => noteOnExtras(version, neededExtras(blobs, version))));
  const mask = patchMask(namesOfTeams(snapshot.teams));
  const patchesOf = (id: string, given: Tree): TreeFile[] =>
    [...new Map(survivors.get(id)?.map((survivor) => [survivor.pseudonym, survivor])).values()].map(
      ({ pseudonym, applied, team, patch }) => {
        const { diff, left } = mask(blobs.read(applied.diff), (word) =>
          given.some((file) => file.kind === 'file' && blobs.read(file.blob).includes(word)),
        );
        if (left.length > 0)
          notes.push(
            `${team}'s ${patch} for ${id} has "${left.join('", "')}" in its code, which may give a team away.`,
          );
        return fileOf(blobs, `${PATCHES_FOLDER}/${id}/${pseudonym}.diff`, diff);
      },
    );
  const parts = chosen.map(({ version }) => {
    const given = caseFiles(blobs, version);
    return { version, given, patches: patchesOf(version.id, given) };
  });
  const files = sortTree([
    fileOf(blobs, 'README.md', README),
    fileOf(blobs, 'competition.yaml', rulesText(roster.rules.name, [...new Set(chosen.map(({ track }) => track))])),
    ...parts.flatMap(({ given, patches }) => [...given, ...patches]),
  ]);
  const cases = parts.map(({ version, patches }) => ({
    id: version.id,
    hidden: version.settings.set === 'hidden',
    patches: patches.length,
  }));
  return { files, hash: hashTree(files), cases, notes };
}

/** Journals the hidden cases that a packet gives out. Call it before the packet leaves. */
export function journalRelease(
  competition: Competition,
  packet: Packet,
  signature: () => { who: string; why: string },
): void {
  const cases = packet.cases.filter(({ hidden }) => hidden).map(({ id }) => id);
  if (cases.length > 0) competition.decide([{ kind: 'rebuttal-release', packet: packet.hash, cases }], signature());
}
