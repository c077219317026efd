import {
  diffLines,
  fullEffort,
  readable,
  splitLines,
  withoutLineEnd,
  type Effort,
  type FilePatch,
} from '../../formats/patch/index.ts';
import type { FileChange, FileState } from '../../model/index.ts';
import type { FileDiff, Row } from './types.ts';

/** How a program, an object file and a static library begin. */
export const COMPILED = /^(?:\x7fELF|!<arch>)/;

const SIGNS = { added: '+', removed: '-', context: ' ' } as const;

/** Of a compiled file only the first bytes are read, which tell its format. */
export function linesOf(state: Pick<FileState, 'content'> | null): string[] {
  if (state === null) return [];
  const compiled = COMPILED.test(state.content.toString('latin1', 0, 8));
  const content = compiled ? state.content.subarray(0, 7) : state.content;
  return splitLines(content).map((line) => readable(withoutLineEnd(line)));
}

function rowsBetween(before: string[], after: string[], effort: Effort): Row[] {
  const rows: Row[] = [];
  let [oldLine, newLine] = [0, 0];
  const keepUntil = (end: number): void => {
    while (oldLine < end) rows.push({ sign: ' ', text: before[oldLine] ?? '', oldLine: ++oldLine, newLine: ++newLine });
  };
  for (const { oldStart, oldEnd, newEnd } of diffLines(before, after, effort)) {
    keepUntil(oldStart);
    while (oldLine < oldEnd) rows.push({ sign: '-', text: before[oldLine] ?? '', oldLine: ++oldLine, newLine });
    while (newLine < newEnd) rows.push({ sign: '+', text: after[newLine] ?? '', oldLine, newLine: ++newLine });
  }
  keepUntil(before.length);
  return rows;
}

export function diffsOfChanges(changes: readonly FileChange[]): FileDiff[] {
  const deleted = new Map(changes.filter(({ after }) => after === null).map(({ path, before }) => [path, before]));
  const renamed = new Set(changes.map(({ from }) => from));
  const effort = fullEffort();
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
        passages: [{ heading: '', rows: rowsBetween(linesOf(old), linesOf(after), effort) }],
        carrier: null,
      };
    });
}

export function diffOfPatch({ action, path, from, hunks, binary }: FilePatch): FileDiff {
  const status = action === 'delete' ? 'deleted' : action === 'add' || action === 'copy' ? 'added' : 'modified';
  const passages = hunks.map(({ heading, lines }) => ({
    heading,
    rows: lines.map(({ kind, text, oldLine, newLine }): Row => ({
      sign: SIGNS[kind],
      text,
      oldLine: oldLine ?? 0,
      newLine: newLine ?? 0,
    })),
  }));
  if (binary?.method === 'literal')
    passages.push({ heading: '', rows: rowsBetween([], linesOf({ content: binary.data }), fullEffort()) });
  return {
    path,
    status,
    from: action === 'rename' ? from : null,
    whole: action === 'add' || action === 'delete',
    passages,
    carrier: null,
  };
}
