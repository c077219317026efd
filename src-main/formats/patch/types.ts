import type { Failure } from '../../model/index.ts';

export interface PatchOptions {
  /** Refuse what would otherwise be mended. */
  strict: boolean;
  /** Also forgive white space in context, and find a file by its base name. */
  lenient?: boolean;
  /** The paths are known to be right, as in a diff that Patchcourt wrote. No folder is added, and no file searched for. */
  exactPaths?: boolean;
}

export interface DiffLine {
  kind: 'context' | 'added' | 'removed';
  /** For reading: decoded as UTF-8, without the sign and the line end. */
  text: string;
  /** For applying: one character for each byte, with the line end if it has one. */
  raw: string;
  /** From 1, as the hunk's header states them. Null on the side that lacks the line. */
  oldLine: number | null;
  newLine: number | null;
}

export interface Hunk {
  oldStart: number;
  newStart: number;
  /** The text after the second `@@`, which names the function or the section. */
  heading: string;
  lines: DiffLine[];
  /** Lines past the stated count that read both as a Markdown list and as removals. Only the source can tell. */
  doubtful: string[];
  /** Where its `@@` line stands in the patch, from 1. */
  patchLine: number;
}

export type FileMode = 'file' | 'executable' | 'link';

export interface BinaryPatch {
  method: 'literal' | 'delta';
  data: Buffer;
  /** Git's object ids, which are a binary patch's only context. */
  oldId: string;
  newId: string;
}

/** One section of a patch. A file may have several. */
export interface FilePatch {
  action: 'modify' | 'add' | 'delete' | 'rename' | 'copy';
  /** The likeliest path with no source to look at: the new name, or the old one of a deletion, less `a/` or `b/`. */
  path: string;
  /** Likewise, where a rename or a copy comes from. */
  from: string | null;
  /** As written, with their prefixes. Null for `/dev/null`. */
  oldName: string | null;
  newName: string | null;
  oldMode: FileMode | null;
  newMode: FileMode | null;
  hunks: Hunk[];
  binary: BinaryPatch | null;
  /** Every line end became CRLF in transit, so only the source knows what they were. */
  lineEndsLost: boolean;
  /** Counts the mails of a series. Renames and copies read the tree as it was before their own commit. */
  commit: number;
}

export interface Refused {
  status: 'refused';
  failure: Failure;
  notes: string[];
}

export type ParsedPatch = { status: 'parsed'; files: FilePatch[]; notes: string[] } | { status: 'empty' } | Refused;
