import { OrganizerFault } from '../../lib/index.ts';
import { MIB, type Blobs, type Limits, type Tree, type TreeEntry, type TreeFile } from '../../model/index.ts';
import {
  frame,
  packTree,
  shellScript,
  underFolder,
  UNPACK_SCRIPT,
  type Sandbox,
  type SandboxFolder,
} from '../../sandbox/index.ts';
import { AGENT_PROTOCOL } from '../entry/manifest.ts';
import bbBuild from './bb-build.sh?raw';

export const PLACES = {
  agent: '/agent',
  workspace: '/workspace',
  input: '/workspace/input',
  worktree: '/workspace/work/repo',
  output: '/workspace/output',
  /** Holds only the link by which APR-COMP's tools reach the folder of patches. */
  aprOutput: '/output',
  tools: '/opt/patchcourt',
  /** Where `bb-build` leaves a named pipe for its answer. */
  mailbox: '/opt/patchcourt-mailbox',
} as const;

/** Where an agent's image holds what requirements.lock names. */
export const PACKAGES_FOLDER = '/opt/agent-packages';

const LOAD_SECONDS = 1200;
// A file takes whole pages, which are this large on some machines.
const PAGE_BYTES = 65_536;

/** All that an agent is shown of a case. */
export interface AgentInput {
  source: Tree;
  /** The failure log, and the public tests under tests/. */
  files: Tree;
  /** What task.json says besides the paths. */
  task: Record<string, unknown>;
}

export interface Contents {
  agentFiles: Tree;
  input: AgentInput;
  isManaged: boolean;
  token: string;
}

export function fileOf(blobs: Blobs, path: string, content: string | Buffer, executable: boolean = false): TreeFile {
  return { kind: 'file', path, executable, blob: blobs.put(content), bytes: Buffer.byteLength(content), timeRank: 0 };
}

function roomFor(tree: Tree, pageBytes: number): number {
  const pagesOf = (entry: TreeEntry): number => (entry.kind === 'file' ? Math.ceil(entry.bytes / pageBytes) : 1);
  return tree.reduce((sum, entry) => sum + pagesOf(entry) * pageBytes, 0);
}

/** The source is not counted against the agent's disk. */
export function foldersFor({ agentFiles, input }: Contents, limits: Limits): SandboxFolder[] {
  return [
    { path: PLACES.agent, sizeBytes: roomFor(agentFiles, PAGE_BYTES) + MIB, readOnly: true },
    { path: PLACES.workspace, sizeBytes: roomFor(input.source, 4096) + limits.agent_disk_mb * MIB },
    { path: PLACES.input, sizeBytes: roomFor(input.files, PAGE_BYTES) + 4 * MIB, readOnly: true },
    { path: PLACES.aprOutput, sizeBytes: MIB, readOnly: true },
    { path: PLACES.tools, sizeBytes: input.source.length * 8192 + MIB, readOnly: true },
    { path: PLACES.mailbox, sizeBytes: MIB },
  ];
}

function layOut(sandbox: Sandbox, blobs: Blobs, { agentFiles, input, isManaged, token }: Contents): Tree {
  const at = (place: keyof typeof PLACES, tree: Tree): Tree => underFolder(PLACES[place].slice(1), tree);
  const patches = sandbox.path(`${PLACES.output}/patches`);
  const task = {
    schema_version: AGENT_PROTOCOL,
    ...input.task,
    worktree: sandbox.path(PLACES.worktree),
    initial_build_log: sandbox.path(`${PLACES.input}/initial-build.log`),
    public_tests: sandbox.path(`${PLACES.input}/tests`),
    patches,
  };
  return [
    ...at('agent', agentFiles),
    ...at('workspace', [{ kind: 'folder', path: 'work/repo' }]),
    ...at('worktree', input.source),
    ...at('output', [{ kind: 'folder', path: 'patches' }]),
    ...at('aprOutput', [{ kind: 'link', path: 'patches', target: patches }]),
    ...at('input', [
      { kind: 'folder', path: 'tests' },
      ...input.files,
      fileOf(blobs, 'task.json', `${JSON.stringify(task, null, 2)}\n`),
    ]),
    ...at('tools', [
      fileOf(blobs, 'source.json', JSON.stringify(input.source)),
      fileOf(blobs, 'model-token', token),
      fileOf(blobs, 'bin/bb-build', shellScript(bbBuild), true),
      ...(isManaged ? [fileOf(blobs, 'bin/python', '#!/bin/sh\nexec python3 "$@"\n', true)] : []),
    ]),
  ];
}

/**
 * Fills the workspace from the companion, since the agent's own container is measured and cannot write to most of these
 * folders.
 */
export async function loadWorkspace(sandbox: Sandbox, blobs: Blobs, contents: Contents): Promise<void> {
  let complaint = '';
  const { exitCode } = await sandbox.exec({
    inCompanion: true,
    script: UNPACK_SCRIPT,
    args: [sandbox.path('/')],
    stdin: frame(packTree(blobs, layOut(sandbox, blobs, contents))),
    onStderr: (chunk) => void (complaint += chunk.toString()),
    timeoutSeconds: LOAD_SECONDS,
    outputLimitBytes: MIB,
  });
  if (exitCode === 0) return;
  throw new OrganizerFault('cannot-unpack', `The agent's workspace could not be filled. ${complaint.slice(0, 500)}`);
}
