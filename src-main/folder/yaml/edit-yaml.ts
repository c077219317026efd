import { isCollection, isScalar, parseDocument, type Document } from 'yaml';
import { InputError } from '../../lib/index.ts';
import { nameKey } from '../files/names.ts';

export interface YamlEdit {
  path: (string | number)[];
  /** Null removes the setting, so that it goes back to its default. */
  value: string | string[] | null;
}

/** The path as the file spells it, since keys are read in any letter case. */
function spell(document: Document, path: YamlEdit['path']): YamlEdit['path'] {
  return path.reduce<YamlEdit['path']>((spelled, step) => {
    const parent: unknown = document.getIn(spelled);
    const keys = isCollection(parent) ? Object.keys(parent.toJSON() as object) : [];
    return [...spelled, typeof step === 'number' ? step : (keys.find((key) => nameKey(key) === nameKey(step)) ?? step)];
  }, []);
}

function applyEdit(document: Document, edit: YamlEdit): void {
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
export function editYamlText(text: string, edits: readonly YamlEdit[]): string {
  const document = parseDocument(text, { schema: 'failsafe' });
  try {
    for (const edit of edits) applyEdit(document, edit);
  } catch {
    throw new InputError('This setting lies behind a YAML alias or has another shape.', 'Edit it in competition.yaml.');
  }
  return document.toString({ lineWidth: 0, flowCollectionPadding: false });
}
