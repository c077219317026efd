import { z } from 'zod';
import { countLines, PATCH_LIMITS } from '../../formats/patch/index.ts';
import type { FileChange, Source } from '../../model/index.ts';
import type { Sandbox } from '../../sandbox/index.ts';
import { bytesSchema as data, runInCompanion } from './run-script.ts';
import collectProgram from './collect.py?raw';

const COLLECT_SECONDS = 600;

const form = z.enum(['file', 'executable', 'link', 'deleted']);
const messageSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('names'), names: z.array(z.string()), count: z.int() }),
  z.object({ kind: z.literal('output'), path: z.string(), digest: z.string(), data }),
  z.object({ kind: z.literal('change'), path: z.string(), form, data }),
  z.object({ kind: z.literal('worktree'), digest: z.string() }),
  z.object({ kind: z.literal('unusable'), why: z.string() }),
]);

/** What an agent has written to its workspace. */
export interface WorkspaceContents {
  /** The first few diffs by name, and how many there are. */
  diffs: { names: string[]; count: number };
  /** By path under output/: the result file and the diffs that can count. */
  outputs: Map<string, { data: Buffer; digest: string }>;
  worktree: { changes: FileChange[]; digest: string } | { why: string };
  /** Set if the program that reads them was killed or ran out of time. */
  isCutShort?: true;
}

/** Such a diff would be refused, and merely writing it out would hold the judge up for every other team. */
function addsTooManyLines(changes: readonly FileChange[]): boolean {
  const linesOf = (state: FileChange['after']): number =>
    state === null || state.content.includes(0) ? 0 : countLines(state.content);
  return changes.reduce((sum, { before, after }) => sum + linesOf(after) - linesOf(before), 0) > PATCH_LIMITS.lines;
}

/**
 * Reads the agent's outputs and changed files. They leave the sandbox as data, and are never written under names that
 * the agent chose.
 */
export async function collect(sandbox: Sandbox, source: Source): Promise<WorkspaceContents> {
  const changes: FileChange[] = [];
  const contents: WorkspaceContents = {
    diffs: { names: [], count: 0 },
    outputs: new Map(),
    worktree: { why: 'It could not be read to its end.' },
  };
  const onMessage = (message: z.infer<typeof messageSchema>): void => {
    if (message.kind === 'names') contents.diffs = { names: message.names, count: message.count };
    else if (message.kind === 'output') contents.outputs.set(message.path, message);
    else if (message.kind === 'worktree') contents.worktree = { changes, digest: message.digest };
    else if (message.kind === 'unusable') contents.worktree = { why: message.why };
    else {
      const { path, form, data: content } = message;
      const after = { kind: form === 'link' ? form : 'file', executable: form === 'executable', content } as const;
      changes.push({ path, before: source.read(path), after: form === 'deleted' ? null : after });
    }
  };
  const script = { python: collectProgram, schema: messageSchema, onMessage, timeoutSeconds: COLLECT_SECONDS };
  const { exitCode } = await runInCompanion(sandbox, script);
  if (exitCode === null || exitCode > 128) contents.isCutShort = true;
  if (!addsTooManyLines(changes)) return contents;
  return { ...contents, worktree: { why: `It has grown by more than ${PATCH_LIMITS.lines} lines.` } };
}
