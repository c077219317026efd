import type { Hash } from '../../lib/index.ts';

interface KeptFile {
  /** Under /output or /logs. */
  path: string;
  /** As the tool left it. */
  bytes: number;
  /** If it is cut, the blob holds its head and its tail. */
  isCut: boolean;
  blob: Hash;
}

/** What a tool left in /output and /logs, for the organizer. */
export interface KeptFiles {
  files: KeptFile[];
  /** There were more files than are kept. */
  hasMore: boolean;
}
