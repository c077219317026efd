import { z } from 'zod';
import { renderDiff } from '../../formats/patch/index.ts';
import { decodeText } from '../../lib/index.ts';
import type { Blobs, OfferedPatch } from '../../model/index.ts';
import type { WorkspaceContents } from '../companion/collect.ts';
import type { Resident } from '../companion/resident.ts';

const RESULT_FILE = 'agent-result.json';
const MESSAGE_CHARACTERS = 500;

const resultSchema = z.object({ status: z.enum(['completed', 'no_fix']), message: z.string().catch('') });

type TimedPatch = OfferedPatch & { writtenAtSeconds: number };

/** What an agent left, before any track's rules are applied to it. */
export interface AgentOutput {
  result: { status: 'completed' | 'no_fix' | 'broken'; message: string; writtenAtSeconds: number } | null;
  /** The first five in output/patches. */
  patches: TimedPatch[];
  diffs: WorkspaceContents['diffs'];
  /** Null when nothing changed. */
  worktree: TimedPatch | { why: string } | null;
}

function readResult(data: Buffer): Omit<NonNullable<AgentOutput['result']>, 'writtenAtSeconds'> {
  try {
    const { status, message } = resultSchema.parse(JSON.parse(decodeText(data)));
    return { status, message: message.slice(0, MESSAGE_CHARACTERS) };
  } catch (error) {
    const what = error instanceof z.ZodError ? 'needs a "status" of "completed" or "no_fix"' : 'is not JSON';
    return { status: 'broken', message: `output/${RESULT_FILE} ${what}.` };
  }
}

/** Whatever the watcher did not see in its final form counts as written at the agent's end. */
export function storeOutput(
  blobs: Blobs,
  contents: WorkspaceContents,
  watcher: Resident,
  endSeconds: number,
): AgentOutput {
  const timeOf = (...seen: Parameters<Resident['seenSince']>): { writtenAtSeconds: number } => ({
    writtenAtSeconds: Math.min(watcher.seenSince(...seen) ?? endSeconds, endSeconds),
  });
  const { outputs, worktree, diffs } = contents;
  const result = outputs.get(RESULT_FILE);
  const derive = (): AgentOutput['worktree'] => {
    if ('why' in worktree) return worktree;
    if (worktree.changes.length === 0) return null;
    const blob = blobs.put(renderDiff(worktree.changes));
    return { name: 'repair.diff', blob, ...timeOf('worktree', '', worktree.digest) };
  };
  return {
    result: result ? { ...readResult(result.data), ...timeOf('outputs', RESULT_FILE, result.digest) } : null,
    patches: [...outputs]
      .filter(([path]) => path !== RESULT_FILE)
      .map(([path, { data, digest }]) => ({
        name: Buffer.from(path.slice('patches/'.length)).toString(),
        blob: blobs.put(data),
        ...timeOf('outputs', path, digest),
      })),
    diffs,
    worktree: derive(),
  };
}
