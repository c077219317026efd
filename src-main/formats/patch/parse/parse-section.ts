import { objectId, parseBinary } from '../apply/binary.ts';
import type { BinaryPatch, FilePatch, Hunk } from '../types.ts';
import { parseGitHeader, type GitHeader } from './git-header.ts';
import { unreadable, type PatchLedger } from './ledger.ts';
import { comparedPath, readHeaderName, type HeaderName } from './names.ts';
import { parseHunks } from './parse-hunks.ts';
import type { PatchText } from './patch-text.ts';

type Naming = Pick<FilePatch, 'action' | 'oldName' | 'newName'>;

function nameByLabels([before, after]: [HeaderName, HeaderName], hunks: Hunk[]): Naming {
  const lacks = (label: HeaderName, other: HeaderName, only: 'added' | 'removed'): boolean =>
    label.name === null ||
    (label.markedMissing &&
      !other.markedMissing &&
      hunks.every(
        (hunk) =>
          (only === 'added' ? hunk.oldStart : hunk.newStart) === 0 && hunk.lines.every(({ kind }) => kind === only),
      ));
  const action = lacks(before, after, 'added') ? 'add' : lacks(after, before, 'removed') ? 'delete' : 'modify';
  return { action, oldName: before.name, newName: after.name };
}

function nameByBoth(git: GitHeader, labels: Naming, start: number): Naming {
  const moves = git.action === 'rename' || git.action === 'copy';
  const agree = (a: string | null, b: string | null): boolean =>
    a === null || b === null || `/${a}`.endsWith(`/${withoutFirst(b)}`) || `/${b}`.endsWith(`/${withoutFirst(a)}`);
  const sameAction = git.action === labels.action || git.action === 'modify' || labels.action === 'modify';
  if (!sameAction || !agree(git.oldName, labels.oldName) || !agree(git.newName, labels.newName)) {
    throw unreadable(start, 'the "diff --git" header and the "---" and "+++" lines disagree about the file.');
  }
  if (moves) return git;
  return {
    action: git.action === 'modify' ? labels.action : git.action,
    oldName: labels.oldName ?? git.oldName,
    newName: labels.newName ?? git.newName,
  };
}

function withoutFirst(name: string): string {
  return name.slice(name.indexOf('/') + 1);
}

/** A header with nothing under it is whole only if the header itself is the change. */
function isWholeHeader({ action, oldMode, newMode, ids }: GitHeader): boolean {
  const isEmpty = (id: string): boolean =>
    /^0+$/.test(id) || [40, 64].some((digits) => objectId(Buffer.alloc(0), digits).startsWith(id));
  if (action === 'add' || action === 'delete') return ids === null || (isEmpty(ids.oldId) && isEmpty(ids.newId));
  return (ids === null || ids.oldId === ids.newId) && (action !== 'modify' || (oldMode !== null && newMode !== null));
}

/** Reads one file's section, which starts with a `diff --git` line or with `---` and `+++`. */
export function parseSection(
  text: PatchText,
  start: number,
  commit: number,
  ledger: PatchLedger,
): { file: FilePatch; end: number } {
  const git = text.raw(start).startsWith('diff --git ') ? parseGitHeader(text, start, ledger) : null;
  let end = git?.end ?? start;
  let naming: Naming | null = git;
  let hunks: Hunk[] = [];
  let binary: BinaryPatch | null = null;
  const crlf = text.raw(start).endsWith('\r\n');
  if (crlf) ledger.mend('The patch has CRLF line ends', "the source's own were kept");

  if (text.raw(end).startsWith('--- ') && text.raw(end + 1).startsWith('+++ ')) {
    const labels: [HeaderName, HeaderName] = [
      readHeaderName(text.line(end), end, ledger),
      readHeaderName(text.line(end + 1), end + 1, ledger),
    ];
    ({ hunks, end } = parseHunks(text, end + 2, crlf, ledger));
    naming = nameByLabels(labels, hunks);
    if (git !== null) naming = nameByBoth(git, naming, start);
  } else if (git?.ids && text.line(end) === 'GIT binary patch') {
    const { method, data, end: binaryEnd } = parseBinary(text, end + 1, ledger);
    binary = { method, data, ...git.ids };
    end = binaryEnd;
  }

  const name = naming?.newName ?? naming?.oldName ?? null;
  if (naming === null || name === null) throw unreadable(start, 'the header does not say which file it is for.');
  const { action, oldName, newName } = naming;
  const moves = action === 'rename' || action === 'copy';
  if (moves && (oldName === null || newName === null)) throw unreadable(start, `the ${action} lacks one of its names.`);
  const path = moves ? withoutFirst(name) : (comparedPath(oldName, newName) ?? name.replace(/^(?:[ab]|\.)\//, ''));
  if (
    hunks.length === 0 &&
    binary === null &&
    (git === null || !isWholeHeader(git) || text.raw(end).startsWith('Binary files '))
  ) {
    throw text.raw(end).startsWith('Binary files ')
      ? unreadable(end, `${path} is binary and the patch does not hold its content. Use "git diff --binary".`)
      : unreadable(start, `the section for ${path} has no hunks. The patch may have been cut short.`);
  }
  const from = moves && oldName !== null ? withoutFirst(oldName) : null;
  const lineEndsLost = crlf && !hunks.some((hunk) => hunk.lines.some(({ raw }) => raw.endsWith('\r\n')));
  const modes = { oldMode: git?.oldMode ?? null, newMode: git?.newMode ?? null };
  return { file: { action, path, from, oldName, newName, ...modes, hunks, binary, lineEndsLost, commit }, end };
}
