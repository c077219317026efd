import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Reading } from '../../competition/index.ts';
import {
  findDetailsOfVersion,
  findYaml,
  listFoldersIn,
  problemOf,
  readEntrySettings,
  relativeProblem,
  type Child,
} from '../../folder/index.ts';
import type { Problem } from '../../lib/index.ts';

/** Each function finds an entry.yaml that the team had at the time `until`. The latest comes first. */
function earlierDetails(root: string, { folder }: Reading, team: string, until: string): (() => Child | null)[] {
  const versions = folder.versions.filter((each) => each.team === team && !each.isDamaged && each.received <= until);
  const entries = listFoldersIn(root, 'entries').filter(({ name }) => name === team);
  return [
    ...versions.toReversed().map((version) => () => findDetailsOfVersion(join(root, version.folder))),
    ...entries.map((entry) => () => findYaml(entry.path, 'entry')),
  ];
}

/**
 * A team's name, members and disclosures need not come again with each entry. If `draft` has no entry.yaml, it gets
 * the team's latest. A broken one would spoil a good entry, so it is passed over, with a warning.
 */
export function carryDetailsOver(
  draft: string,
  { root, reading, team, until }: { root: string; reading: Reading; team: string; until: string },
): Problem[] {
  if (findYaml(draft, 'entry') !== null) return [];
  const warnings: Problem[] = [];
  for (const find of earlierDetails(root, reading, team, until)) {
    try {
      const file = find();
      if (file === null) continue;
      readEntrySettings(file, reading.roster.rules);
      copyFileSync(file.path, join(draft, 'entry.yaml'));
      break;
    } catch (error) {
      const { cause, ...place } = relativeProblem(problemOf(error, root), root);
      const cure = "Check the team's details on the Entries screen.";
      warnings.push({ ...place, cause: `${cause} So these details were not carried over.`, cure });
    }
  }
  return warnings;
}
