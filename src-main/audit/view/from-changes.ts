import { diffArrays } from 'diff';
import type { FileChange, FileState } from '../../model/tree.ts';
import type { FileDiff, Row } from './types.ts';

/** Beyond this the lines count as replaced; the view pairs equal ones again. */
const MAX_EDITS = 1000;

function linesOf(state: FileState | null): string[] {
  if (state === null || state.content.length === 0) return [];
  return state.content
    .toString()
    .replace(/\r?\n$/, '')
    .split(/\r?\n/);
}

function rowsBetween(before: string[], after: string[]): Row[] {
  const parts = diffArrays(before, after, { maxEditLength: MAX_EDITS }) ?? [
    { value: before, added: false, removed: true },
    { value: after, added: true, removed: false },
  ];
  let oldLine = 0;
  let newLine = 0;
  return parts.flatMap(({ value, added, removed }) =>
    value.map((text): Row => ({
      sign: added ? '+' : removed ? '-' : ' ',
      text,
      oldLine: added ? oldLine : ++oldLine,
      newLine: removed ? newLine : ++newLine,
    })),
  );
}

export function diffsOfChanges(changes: readonly FileChange[]): FileDiff[] {
  const deleted = new Map(changes.filter(({ after }) => after === null).map((change) => [change.path, change.before]));
  const renamed = new Set(changes.map(({ from }) => from));
  return changes
    .filter(({ path, after }) => after !== null || !renamed.has(path))
    .map(({ path, before, after, from }) => {
      const origin = from === undefined ? null : (deleted.get(from) ?? null);
      const old = before ?? origin;
      return {
        path,
        status: after === null ? 'deleted' : old === null ? 'added' : 'modified',
        from: origin === null ? null : (from ?? null),
        whole: true,
        passages: [{ heading: '', rows: rowsBetween(linesOf(old), linesOf(after)) }],
        carrier: null,
      };
    });
}
