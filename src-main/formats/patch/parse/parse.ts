import { PATCH_LIMITS } from '../limits.ts';
import { excerpt } from '../lines.ts';
import type { FilePatch, ParsedPatch, PatchOptions } from '../types.ts';
import { PatchLedger, Refusal, unreadable } from './ledger.ts';
import { HUNK_HEADER } from './parse-hunks.ts';
import { parseSection } from './parse-section.ts';
import { decodePatch, type PatchText } from './patch-text.ts';

const COMMIT_START = /^(?:From|commit) [0-9a-f]{40}/;
/** Opens a mail or a Debian patch header, whose free text is part of the format. */
const DESCRIPTION_START = /^(?:From|Subject|Description|Author|Origin): /;
const TOOL_LINE = /^(?:diff |Index: |={10,}$|Common subdirectories: |\s*$)/;

/** Changes that the patch announces but does not carry. Skipping such a change would apply only part of the patch. */
const UNCARRIED: [RegExp, string][] = [
  [
    /^(?:Binary files|Files|Symbolic links) .* differ$/,
    'is a change whose content the patch does not hold. Use "git diff --binary"',
  ],
  [
    /^(?:Cannot display: file marked|GIT binary patch$)/,
    'is a binary change that cannot be read. Use "git diff --binary"',
  ],
  [/^File .{1,2000} is a [a-z ]{1,30} while file /, 'is a change that the patch does not hold. Use "git diff"'],
  [/^Property changes on: /, 'changes Subversion properties, which a source tree does not have. Leave them out'],
  [/^diff --(?:cc|combined) /, 'starts the diff of a merge. Compare with one parent'],
  [
    /^\*\*\* (?:\d+(?:,\d+)? \*{4}$|(?:Update|Add|Delete) File: )/,
    'is not part of a unified diff. Use "diff -u" or "git diff"',
  ],
  [HUNK_HEADER, 'starts a hunk with no "---" and "+++" lines above it to name its file'],
];

function refuseUncarried(text: PatchText, at: number): void {
  const line = text.line(at);
  const cause = UNCARRIED.find(([pattern]) => pattern.test(line))?.[1];
  if (cause !== undefined) throw unreadable(at, `${excerpt(line)} ${cause}.`);
  if (/^\d+(?:,\d+)?[acd]\d+(?:,\d+)?$/.test(line) && /^[<>]/.test(text.raw(at + 1))) {
    throw unreadable(at, `${excerpt(line)} is not part of a unified diff. Use "diff -u" or "git diff".`);
  }
}

function startsSection(text: PatchText, at: number): boolean {
  const line = text.raw(at);
  return line.startsWith('diff --git ') || (line.startsWith('--- ') && text.raw(at + 1).startsWith('+++ '));
}

function nextSection(text: PatchText, from: number): number {
  let at = from;
  while (at < text.length && !startsSection(text, at)) at++;
  return at;
}

/** Null for a patch that is empty. Throws a `Refusal`. */
export function readFiles(bytes: Buffer, ledger: PatchLedger): FilePatch[] | null {
  const text = decodePatch(bytes, ledger);
  if (text === null) return null;
  const files: FilePatch[] = [];
  let commit = 0;
  let described = false;
  let hasProse = false;
  for (let at = 0; at < text.length;) {
    if (startsSection(text, at)) {
      const { file, end } = parseSection(text, at, commit, ledger);
      if (files.push(file) > PATCH_LIMITS.sections) {
        throw unreadable(at, `the patch has more than the limit of ${PATCH_LIMITS.sections} files.`);
      }
      described = false;
      at = end;
      continue;
    }
    refuseUncarried(text, at);
    const line = text.line(at++);
    if (COMMIT_START.test(line)) commit++;
    if (COMMIT_START.test(line) || DESCRIPTION_START.test(line) || line === '-- ') described = true;
    if (/^Only in .*: /.test(line)) ledger.note(`${excerpt(line)} was ignored: "diff -N" would include the file.`);
    else if (!described && !TOOL_LINE.test(line)) hasProse = true;
  }
  if (files.length === 0) {
    // UTF-16 without a byte-order mark ends up here.
    const cure = `Make it with "git diff" or "diff -ruN"${bytes.includes(0) ? ', and save it as UTF-8' : ''}.`;
    throw new Refusal('unreadable-patch', `The patch holds no unified diff. ${cure}`);
  }
  if (hasProse) ledger.mend('There is prose or a code fence around the diff', 'it was ignored');
  return files;
}

/** Reads the sections that can be read, and notes the others. The result is to look at, never to apply. */
export function surveyPatch(bytes: Buffer): ParsedPatch {
  const whole = parsePatch(bytes, { strict: false });
  if (whole.status !== 'refused') return whole;
  const ledger = new PatchLedger({ strict: false });
  return ledger.attempt((): ParsedPatch => {
    const text = decodePatch(bytes, ledger);
    if (text === null) return whole;
    const files: FilePatch[] = [];
    ledger.note(`The patch could not be applied, and only its readable parts count. ${whole.failure.message}`);
    for (let at = nextSection(text, 0), sections = 0; at < text.length; sections++) {
      if (sections > PATCH_LIMITS.sections) return whole;
      const section = ledger.attempt(() => parseSection(text, at, 0, ledger));
      if ('file' in section) files.push(section.file);
      else if (section.failure.message !== whole.failure.message) ledger.note(section.failure.message);
      at = nextSection(text, 'file' in section ? section.end : at + 1);
    }
    // A diff of binary files alone is well formed, and shows nothing.
    const showsNothing = /^Binary files .* differ\r?$/m.test(bytes.toString('latin1')) && !bytes.includes('\n@@ ');
    return files.length > 0 || showsNothing ? { status: 'parsed', files, notes: ledger.notes } : whole;
  });
}

/** Reads a patch without a source to apply it to. */
export function parsePatch(bytes: Buffer, options: PatchOptions): ParsedPatch {
  const ledger = new PatchLedger(options);
  return ledger.attempt((): ParsedPatch => {
    const files = readFiles(bytes, ledger);
    return files === null ? { status: 'empty' } : { status: 'parsed', files, notes: ledger.notes };
  });
}
