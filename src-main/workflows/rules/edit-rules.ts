import { previewChange, type Competition, type CompetitionView } from '../../competition/index.ts';
import {
  editYamlFile,
  editYamlText,
  findRulesFile,
  findUnknownAuditRules,
  MAX_YAML_BYTES,
  parseRules,
  readText,
} from '../../folder/index.ts';
import { hashBytes, InputError, type Hash } from '../../lib/index.ts';
import type { Preview } from '../../scoring/index.ts';
import { readFileSync } from 'node:fs';
import { z } from 'zod';

export const rulesChangeSchema = z.object({
  /** The hash of the file that the edits were made on. */
  base: z.string(),
  edits: z.array(
    z.object({
      path: z.array(z.union([z.string(), z.int()])).min(1),
      /** Null goes back to the default. */
      value: z.union([z.string(), z.array(z.string()), z.null()]),
    }),
  ),
});

export type RulesChange = z.infer<typeof rulesChangeSchema>;

function rulesFileOf(folder: string): string {
  const file = findRulesFile(folder);
  if (file === null) throw new InputError('There is no competition.yaml.', 'Restore it.');
  return file;
}

export function rulesFileHash(folder: string): Hash {
  return hashBytes(readFileSync(rulesFileOf(folder)));
}

function editedText(folder: string, { base, edits }: RulesChange): string {
  if (rulesFileHash(folder) !== base)
    throw new InputError('competition.yaml has changed meanwhile.', 'Look the settings over again.');
  const text = editYamlText(readText(rulesFileOf(folder), MAX_YAML_BYTES), edits);
  // A mistyped audit rule that the file already holds must not block other edits.
  const held = findUnknownAuditRules(folder);
  const added = findUnknownAuditRules(folder, text).find(
    ({ track, id }) => !held.some((each) => each.track === track && each.id === id),
  );
  if (added !== undefined)
    throw new InputError(added.problem.cause, added.problem.cure, { ...added.problem, field: added.field });
  return text;
}

/** How the ranks would move, and how many results would have to be judged again. Nothing runs or is written. */
export async function previewRules(
  competition: CompetitionView,
  change: RulesChange,
): Promise<{ preview: Preview; newlyStale: number }> {
  const rules = parseRules(editedText(competition.folder, change));
  const { newlyStale, ...preview } = await previewChange(competition, { decisions: [], rules });
  return { preview, newlyStale };
}

export async function saveRules(competition: Competition, change: RulesChange): Promise<void> {
  parseRules(editedText(competition.folder, change));
  editYamlFile(rulesFileOf(competition.folder), change.edits);
  await competition.refresh();
}
