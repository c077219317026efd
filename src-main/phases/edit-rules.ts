import { readFileSync } from 'node:fs';
import { isCollection, isScalar, parseDocument, type Document } from 'yaml';
import { z } from 'zod';
import { nameKey } from '../competition/names.ts';
import { findRulesFile, parseRules } from '../competition/read-rules.ts';
import { readText } from '../competition/saved-text.ts';
import { MAX_YAML_BYTES } from '../competition/yaml-file.ts';
import type { Court } from '../court/court.ts';
import { choosingEntries, interpretFolder } from '../court/reading.ts';
import { takeSnapshot } from '../court/take-snapshot.ts';
import { InputError } from '../model/errors.ts';
import { hashBytes, type Hash } from '../model/hash.ts';
import type { Snapshot } from '../model/snapshot.ts';
import { writeAtomically } from '../platform/write-atomically.ts';
import { previewChange, type Preview } from '../scoring/preview.ts';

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
type Edit = RulesChange['edits'][number];

function rulesFileOf(folder: string): string {
  const file = findRulesFile(folder);
  if (file === null) throw new InputError('There is no competition.yaml.', 'Restore it.');
  return file;
}

export function rulesFileHash(folder: string): Hash {
  return hashBytes(readFileSync(rulesFileOf(folder)));
}

/** The path as the file spells it, since keys are read in any letter case. */
function spell(document: Document, path: Edit['path']): Edit['path'] {
  return path.reduce<Edit['path']>((spelled, step) => {
    const parent: unknown = document.getIn(spelled);
    const keys = isCollection(parent) ? Object.keys(parent.toJSON() as object) : [];
    return [...spelled, typeof step === 'number' ? step : (keys.find((key) => nameKey(key) === nameKey(step)) ?? step)];
  }, []);
}

function applyEdit(document: Document, edit: Edit): void {
  const path = spell(document, edit.path);
  const parents = path.slice(1).map((_, at) => path.slice(0, at + 1));
  // A key with nothing after it is an empty scalar, in which nothing can be set.
  for (const parent of parents) {
    const empty = typeof path[parent.length] === 'number' ? [] : {};
    if (isScalar(document.getIn(parent, true))) document.setIn(parent, document.createNode(empty));
  }
  if (edit.value !== null) {
    const old: unknown = document.getIn(path, true);
    const node = document.createNode(edit.value, { flow: true });
    if (isScalar(old) || isCollection(old))
      Object.assign(node, { comment: old.comment, commentBefore: old.commentBefore });
    return document.setIn(path, node);
  }
  if (document.hasIn(path)) document.deleteIn(path);
  for (const parent of parents.reverse()) {
    const node: unknown = document.getIn(parent);
    if (isCollection(node) && node.items.length === 0 && !node.comment && !node.commentBefore)
      document.deleteIn(parent);
  }
}

/** The text with the edits made, and with its comments and order kept. */
export function editRulesText(text: string, edits: readonly Edit[]): string {
  const document = parseDocument(text, { schema: 'failsafe' });
  try {
    for (const edit of edits) applyEdit(document, edit);
  } catch {
    throw new InputError('This setting lies behind a YAML alias or has another shape.', 'Edit it in competition.yaml.');
  }
  return document.toString({ lineWidth: 0, flowCollectionPadding: false });
}

function editedText(folder: string, { base, edits }: RulesChange): string {
  if (rulesFileHash(folder) !== base)
    throw new InputError('competition.yaml has changed meanwhile.', 'Look the settings over again.');
  return editRulesText(readText(rulesFileOf(folder), MAX_YAML_BYTES), edits);
}

/** How the ranks would move, and how many results would have to be judged again. Nothing runs or is written. */
export async function previewRules(
  court: Court,
  change: RulesChange,
): Promise<{ preview: Preview; newlyStale: number }> {
  const rules = parseRules(editedText(court.folder, change));
  const { folder, frozen, roster } = await court.reading();
  const choices = choosingEntries(court.store.journal.all()).filter(({ decision }) => decision.kind === 'select-entry');
  // Once frozen, this is what an amendment of the rules would do.
  const content =
    frozen === null
      ? { ...folder, roster: { ...folder.roster, rules } }
      : { roster: { ...roster, rules }, versions: [] };
  const [before, after] = [
    await court.snapshot(),
    takeSnapshot(court.store, { ...interpretFolder(court.store, content, choices), frozen }),
  ];
  const staleIn = ({ results }: Snapshot): number => results.filter(({ stale }) => stale).length;
  return { preview: previewChange(before, after), newlyStale: Math.max(0, staleIn(after) - staleIn(before)) };
}

export async function saveRules(court: Court, change: RulesChange): Promise<void> {
  const text = editedText(court.folder, change);
  parseRules(text);
  writeAtomically(rulesFileOf(court.folder), text);
  await court.refresh();
}
