import { readAgentAt } from '../../agent/index.ts';
import type { Competition } from '../../competition/index.ts';
import { findChild, isFolder, isZip } from '../../folder/index.ts';
import type { Submission } from '../../model/index.ts';
import { readPatchesToTry } from './patches-to-try.ts';

/** A zip, or a folder with an agent's files or an entry's agent, is an agent. Anything else is diffs. */
export function isAgent(path: string): boolean {
  if (!isFolder(path)) return isZip(path);
  return ['agent.yaml', 'src', 'agent', 'agent-submission.zip'].some((name) => findChild(path, name) !== null);
}

export function readDropped({ blobs }: Competition, path: string, cases: string[]): Promise<Submission> {
  return isAgent(path) ? readAgentAt(path, blobs) : readPatchesToTry(blobs, [path], cases);
}
