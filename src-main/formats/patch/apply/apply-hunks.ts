import { plural } from '../../../lib/index.ts';
import { countLines, splitLines, withoutLineEnd } from '../lines.ts';
import { doesNotApply, Refusal, type PatchLedger } from '../parse/ledger.ts';
import type { FilePatch } from '../types.ts';
import { alreadyApplied, HunkTarget, Mismatch, placeHunk, type Matching, type Placed } from './place-hunk.ts';

/** Replaces the file's lines from `start` up to `end`. */
interface Edit {
  start: number;
  end: number;
  added: string[];
  patchLine: number;
}

function editsOf({ hunk, position }: Placed): Edit[] {
  const edits: Edit[] = [];
  let at = position;
  let open: Edit | null = null;
  for (const { kind, raw } of hunk.lines) {
    if (kind === 'context') {
      open = null;
      at++;
      continue;
    }
    if (open === null) edits.push((open = { start: at, end: at, added: [], patchLine: hunk.patchLine }));
    if (kind === 'added') open.added.push(raw);
    else open.end = ++at;
  }
  return edits;
}

/** An added line ends like the line that it replaces, or else like its neighbour. */
function withSourceLineEnds(edit: Edit, lines: string[]): Edit {
  const neighbours = [edit.start < edit.end ? edit.start : edit.start - 1, edit.start - 1, edit.start];
  const model = neighbours.map((at) => lines[at]).find((line) => line?.endsWith('\n'));
  const lineEnd = model?.endsWith('\r\n') ? '\r\n' : '\n';
  return { ...edit, added: edit.added.map((line) => (line.endsWith('\n') ? withoutLineEnd(line) + lineEnd : line)) };
}

function splice({ path, lines }: HunkTarget, edits: Edit[]): Buffer {
  const pieces: string[][] = [];
  let previous: Edit | undefined;
  for (const edit of edits.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    if (previous !== undefined && (edit.start < previous.end || edit.start === previous.start)) {
      const hunks = `The hunks at lines ${previous.patchLine} and ${edit.patchLine} of the patch`;
      throw doesNotApply(`${hunks} both change ${path} at line ${edit.start + 1}.`);
    }
    pieces.push(lines.slice(previous?.end ?? 0, edit.start), edit.added);
    previous = edit;
  }
  const result = [...pieces, lines.slice(previous?.end ?? 0)].flat();
  if (result.some((line, at) => at < result.length - 1 && !line.endsWith('\n'))) {
    throw doesNotApply(`The patch would leave a line with no newline in the middle of ${path}.`);
  }
  return Buffer.from(result.join(''), 'latin1');
}

/** Transit changes every line end alike. A diff with both kinds means them. */
function hasOneLineEnd({ hunks }: FilePatch): boolean {
  const ended = hunks.flatMap(({ lines }) => lines).filter(({ raw }) => raw.endsWith('\n'));
  // A blank line that lost its space may have lost its CR with it.
  const telling = ended.filter(({ raw, kind }) => !(raw === '\n' && kind === 'context'));
  return new Set(telling.map(({ raw }) => raw.endsWith('\r\n'))).size <= 1;
}

/** Every hunk is placed against the file as it was, so their order does not matter. */
export function applyHunks(path: string, content: Buffer, file: FilePatch, ledger: PatchLedger): Buffer {
  if (file.hunks.length === 0) return content;
  ledger.spend('contentLines', countLines(content));
  const lines = splitLines(content);

  const apply = (matching: Matching): Buffer => {
    const target = new HunkTarget(path, lines, matching, ledger);
    const placed = file.hunks.map((hunk) => placeHunk(target, hunk));
    if (placed.every(({ looksApplied }) => looksApplied)) throw alreadyApplied(path);
    const edits = placed.flatMap(editsOf);
    const result = splice(target, matching === 'exact' ? edits : edits.map((edit) => withSourceLineEnds(edit, lines)));
    const moved = placed.filter(({ position, stated }) => position !== stated).length;
    if (moved > 0) ledger.note(`${plural(moved, 'hunk')} of ${path} matched away from the stated line.`);
    return result;
  };

  try {
    return applyByLineEnds(path, content, file, ledger, apply);
  } catch (error) {
    if (!(error instanceof Mismatch) || !ledger.lenient) throw error;
    const result = apply('any-space');
    ledger.mend(`The white space of the patch is not that of ${path}`, 'it was ignored in the old lines');
    return result;
  }
}

function applyByLineEnds(
  path: string,
  content: Buffer,
  file: FilePatch,
  ledger: PatchLedger,
  apply: (matching: Matching) => Buffer,
): Buffer {
  if (file.lineEndsLost) return apply('any-line-end');
  try {
    return apply('exact');
  } catch (error) {
    const sameEnds =
      !content.includes('\r\n') && !file.hunks.some((hunk) => hunk.lines.some(({ raw }) => raw.endsWith('\r\n')));
    if (!(error instanceof Refusal) || ledger.strict || sameEnds || !hasOneLineEnd(file)) throw error;
    const result = apply('any-line-end');
    ledger.mend(`The line ends of the patch are not those of ${path}`, "the file's own were kept");
    return result;
  }
}
