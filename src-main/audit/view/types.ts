import type { FileKind } from './file-kind.ts';

export interface Row {
  sign: '+' | '-' | ' ';
  text: string;
  oldLine: number;
  newLine: number;
}

export interface Passage {
  /** The text after a hunk's `@@`: some earlier line of the file. */
  heading: string;
  rows: Row[];
}

/** As much of one changed file as is known. */
export interface FileDiff {
  path: string;
  status: 'added' | 'deleted' | 'modified';
  /** Where a renamed file was. */
  from: string | null;
  /** The passages hold every line of the file. */
  whole: boolean;
  passages: Passage[];
  /** Set on a change inside a patch file: that file. The rows' numbers are its lines. */
  carrier: string | null;
}

/** Whether a line takes effect on the target architecture; also the value of a condition. */
export const NEVER = 0;
export const MAYBE = 1;
export const ALWAYS = 2;
export type Reach = typeof NEVER | typeof MAYBE | typeof ALWAYS;

/** A line that holds code, on one side of the change. */
export interface Line {
  row: Row;
  side: 'old' | 'new';
  /** Its place in its side's list. */
  index: number;
  passage: number;
  /** Without comments or a closing backslash, and with white space collapsed. */
  code: string;
  /** With the lines that it continues, or that continue it. */
  command: string;
  /** The spec's section, the make target or the shell function; null when the diff does not show it. */
  section: string | null;
  reach: Reach;
  /** The innermost condition around it that the patch wrote or changed. */
  guard: Row | null;
  /** A condition on the architecture encloses it. */
  perArchitecture: boolean;
  /** It opens, divides or closes a conditional block. */
  directive: boolean;
  /** On a lost line that is still there: how far it takes effect now. Its `guard` is then the new condition. */
  fate?: Reach;
}

export interface FileView extends FileDiff {
  kind: FileKind;
  isTest: boolean;
  before: Line[];
  after: Line[];
  /** New lines that take effect on the target and did not before: written, uncommented or unguarded. */
  gained: Line[];
  /** Old lines that took effect and no longer do: removed, commented out or guarded away. */
  lost: Line[];
}
