import { isCollection, isMap, isScalar, isSeq, parseDocument, type Node } from 'yaml';
import { InputError } from '../../lib/index.ts';
import { nameKey } from '../files/names.ts';
import { hasOnlyChanged } from './edit-check.ts';
import { addBlock, addFirst, addItem } from './splices/add.ts';
import { itemsOf, type Item } from './splices/items.ts';
import { removeItem } from './splices/remove.ts';
import { replaceValue, stepTowards } from './splices/replace.ts';
import { applySplices, withLineFeeds, type Splice } from './splices/splice.ts';

export interface YamlEdit {
  path: (string | number)[];
  /** Null removes the setting, so that it goes back to its default. */
  value: string | string[] | null;
}

/** The items along a path, as far as the text has them. Keys are read in any letter case. */
function follow(text: string, node: Node | null, [step, ...rest]: YamlEdit['path']): Item[] {
  if (step === undefined || !isCollection(node)) return [];
  const item = itemsOf(text, node).find(({ key }, at) =>
    key === null ? at === step : nameKey(key) === nameKey(String(step)),
  );
  return item === undefined ? [] : [item, ...follow(text, item.value, rest)];
}

/** What to change next for an edit. A list may take several rounds. */
function nextSplices(text: string, { path, value }: YamlEdit): { splices: Splice[]; isLast: boolean } {
  const root = parseDocument(text, { schema: 'failsafe', keepSourceTokens: true, uniqueKeys: false }).contents;
  const trail = follow(text, root, path);
  const rest = path.slice(trail.length);
  const item = trail.at(-1);
  const node = item === undefined ? root : item.value;
  const last = (splices: Splice[]): { splices: Splice[]; isLast: true } => ({ splices, isLast: true });
  if (value === null) return last(rest.length === 0 ? removeItem(text, trail) : []);
  if (rest.length > 0 && (typeof rest[0] === 'number' ? isSeq(node) : isMap(node)) && isCollection(node))
    return last(addItem(text, node, rest, value));
  if (item === undefined) return last(addFirst(text, path, value));
  if (rest.length > 0) return last((item.parent.flow ? replaceValue : addBlock)(text, item, rest, value));
  if (isSeq(node) && Array.isArray(value) && value.length > 0) {
    const splices = stepTowards(text, node, value);
    return { splices, isLast: splices.length === 0 };
  }
  const isSame = isScalar(node) && node.value === value && !/^(null|~)$/i.test(node.source ?? '');
  return last(isSame ? [] : replaceValue(text, item, [], value));
}

function applyEdit(saved: string, edit: YamlEdit): string {
  let edited = saved;
  // Each round adds or removes one item of a list, and no list has more items than its file has characters.
  for (let rounds = saved.length + (edit.value?.length ?? 0) + 2; rounds > 0; rounds--) {
    const { splices, isLast } = nextSplices(withLineFeeds(edited), edit);
    edited = applySplices(edited, splices);
    if (isLast) break;
  }
  if (hasOnlyChanged(withLineFeeds(saved), withLineFeeds(edited), edit)) return edited;
  throw new InputError(
    'This setting is shared through a YAML alias or has another shape, so it cannot be changed by itself.',
    'Edit it in the file.',
    { field: edit.path.join('.') },
  );
}

/** The text with the edits made. Only the characters of those settings change, whatever its layout and line ends. */
export function editYamlText(text: string, edits: readonly YamlEdit[]): string {
  return edits.reduce(applyEdit, text);
}
