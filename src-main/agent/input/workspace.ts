import { OrganizerFault } from '../../lib/index.ts';
import { fileOf, MIB, type Blobs, type Limits, type Tree, type TreeEntry } from '../../model/index.ts';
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
  /** Holds only a link to the folder of patches. In a writable sandbox it is the output folder itself. */
  aprOutput: '/output',
  /** These four exist only in a writable sandbox. */
  setup: '/setup',
  experiment: '/experiment',
  logs: '/logs',
  testRuns: '/opt/patchcourt-tests',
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
  /** Gives the files of /setup and /experiment. Only a writable sandbox has those. */
  layOutTask?: (pathOf: (path: string) => string) => Tree;
}

function roomFor(tree: Tree, pageBytes: number): number {
  const pagesOf = (entry: TreeEntry): number => (entry.kind === 'file' ? Math.ceil(entry.bytes / pageBytes) : 1);
  return tree.reduce((sum, entry) => sum + pagesOf(entry) * pageBytes, 0);
}

/** The source is not counted against the agent's disk. */
export function foldersFor({ agentFiles, input, layOutTask }: Contents, limits: Limits): SandboxFolder[] {
  const folders: SandboxFolder[] = [
    { path: PLACES.agent, sizeBytes: roomFor(agentFiles, PAGE_BYTES) + MIB, readOnly: true },
    { path: PLACES.workspace, sizeBytes: roomFor(input.source, 4096) + limits.agent_disk_mb * MIB },
    { path: PLACES.input, sizeBytes: roomFor(input.files, PAGE_BYTES) + 4 * MIB, readOnly: true },
    { path: PLACES.aprOutput, sizeBytes: MIB, readOnly: true },
    { path: PLACES.tools, sizeBytes: input.source.length * 8192 + MIB, readOnly: true },
    { path: PLACES.mailbox, sizeBytes: MIB },
  ];
  if (layOutTask === undefined) return folders;
  const files = [...layOutTask((path) => path), ...underFolder(PLACES.agent.slice(1), agentFiles)];
  const writable = (['agent', 'aprOutput', 'setup', 'experiment', 'logs', 'testRuns'] as const).map((place) => {
    const inside = files.filter(({ path }) => `/${path}`.startsWith(`${PLACES[place]}/`));
    return { path: PLACES[place], sizeBytes: roomFor(inside, 4096) + limits.agent_disk_mb * MIB };
  });
  return [...folders.filter(({ path }) => !writable.some((folder) => folder.path === path)), ...writable];
}

function layOut(sandbox: Sandbox, blobs: Blobs, contents: Contents): Tree {
  const { agentFiles, input, isManaged, token, layOutTask } = contents;
  const at = (place: keyof typeof PLACES, tree: Tree): Tree => underFolder(PLACES[place].slice(1), tree);
  const output = layOutTask ? 'aprOutput' : 'output';
  const patches = sandbox.path(`${PLACES[output]}/patches`);
  const linkToOutput: Tree = [{ kind: 'link', path: 'output', target: sandbox.path(PLACES[output]) }];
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
    ...at(output, [{ kind: 'folder', path: 'patches' }]),
    ...(layOutTask
      ? [...at('workspace', linkToOutput), ...layOutTask((path) => sandbox.path(path))]
      : at('aprOutput', [{ kind: 'link', path: 'patches', target: patches }])),
    ...at('input', [
      { kind: 'folder', path: 'tests' },
      ...input.files,
      fileOf(blobs, 'task.json', `${JSON.stringify(task, null, 2)}\n`),
    ]),
    ...at('tools', [
      ...linkToOutput,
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
