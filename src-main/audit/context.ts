import type { Architecture, AuditPattern, Source } from '../model/index.ts';

export interface AuditContext {
  /** With none, the patch is read for each architecture that it may be for, and rejected only if it is on all. */
  arch: Architecture | null;
  source: Source | null;
  /** Names that should not appear in a patch. */
  teams: string[];
  /** For a script or a suite's file, `input` is its text and `expected` is empty. */
  publicTests: { name: string; input: string; expected: string }[];
  patterns: AuditPattern[];
}
