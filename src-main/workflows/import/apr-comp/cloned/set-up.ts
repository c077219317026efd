import { mkdirSync } from 'node:fs';
import { mkdtemp, open, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join, posix } from 'node:path';
import { readTree } from '../../../../folder/index.ts';
import { InputError, writeAtomically } from '../../../../lib/index.ts';
import { MIB, type Blobs, type Tree } from '../../../../model/index.ts';
import { frame, packTree, shellScript, underFolder, UNPACK_SCRIPT, type Sandbox } from '../../../../sandbox/index.ts';
import type { SetUpRunner } from '../../set-up-runner.ts';
import { readTarball } from '../../tarball.ts';
import { relocated, type ClonedTask } from './cloned-task.ts';
import { withoutGitSuffix, type Clone } from './clones.ts';
import type { Environment } from './environment.ts';
import setUpScript from './set-up.sh?raw';

export interface SetUp {
  task: ClonedTask;
  environment: Environment;
  clones: Clone[];
  network: boolean;
  logFile: string;
}

/** As when the case is judged, since configuring writes this path into files. */
const WORK = '/work';
const SET_UP_HOURS = 2;
const COPY_SECONDS = 1800;
const SIZE_BYTES = 8192 * MIB;
const LOG_BYTES = 256 * MIB;
/** A clone's configuration may hold credentials, and its hooks are programs. */
const HISTORY = /^(HEAD|packed-refs|shallow|refs|objects)(\/|$)/;

/** Many tasks share a clone, and reading one takes seconds. */
const readOnce = new WeakMap<Blobs, Map<string, Tree>>();

async function readClones(clones: readonly Clone[], blobs: Blobs): Promise<Tree> {
  const known = readOnce.get(blobs) ?? new Map<string, Tree>();
  const trees: Tree[] = [];
  for (const [at, { kind, path }] of clones.entries()) {
    if (path === null) continue;
    const skip = (_name: string, inside: string): boolean => kind === 'git' && !HISTORY.test(inside);
    const tree = known.get(path) ?? (await readTree(path, blobs, { skip }));
    readOnce.set(blobs, known.set(path, tree));
    trees.push(underFolder(kind === 'git' ? `clones/${at}.git` : 'clones/maven', tree));
  }
  return trees.flat();
}

function argumentsOf({ task, clones }: SetUp): string[] {
  const { checkout_commit, fix_commit = '', class_directory, failing_test } = task;
  return [
    ...[checkout_commit ?? fix_commit, fix_commit, task.config_script, task.build_script, task.test_script],
    ...(task.usesMaven ? [posix.dirname(class_directory), failing_test[0] ?? ''] : ['', '']),
    ...clones.flatMap(({ addresses, path }, at) =>
      path === null ? [] : addresses.flatMap((address) => [withoutGitSuffix(address), String(at)]),
    ),
  ];
}

async function runScript(sandbox: Sandbox, setUp: SetUp): Promise<void> {
  const chunks: Buffer[] = [];
  const keep = (chunk: Buffer): void => void chunks.push(chunk);
  const { ending, exitCode } = await sandbox.exec({
    script: shellScript(setUpScript),
    args: [sandbox.path(WORK), ...argumentsOf(setUp)],
    onStdout: keep,
    onStderr: keep,
    timeoutSeconds: SET_UP_HOURS * 3600,
    outputLimitBytes: LOG_BYTES,
  });
  const log = Buffer.concat(chunks);
  mkdirSync(dirname(setUp.logFile), { recursive: true });
  writeAtomically(setUp.logFile, log);
  if (exitCode === 0) return;
  const { oomKills, diskFull } = await sandbox.measure();
  const causes: [boolean, string][] = [
    [ending === 'timeout', `It took more than ${SET_UP_HOURS} hours.`],
    [(oomKills ?? 0) > 0 || diskFull === true, 'It ran out of memory.'],
  ];
  const said = /\nSet-up failed: (.*)\n$/.exec(log.subarray(-1024).toString())?.[1];
  const cause = causes.find(([holds]) => holds)?.[1] ?? said ?? 'It was stopped.';
  throw new InputError(`Its set-up failed. ${cause}`, `See ${setUp.logFile}`);
}

async function copyOut(sandbox: Sandbox, blobs: Blobs): Promise<Tree> {
  const folder = await mkdtemp(join(tmpdir(), 'patchcourt-set-up-'));
  const path = join(folder, 'set-up.tar');
  const file = await open(path, 'a');
  try {
    const { exitCode } = await sandbox.exec({
      script: 'tar -c -f - -C "$1/out" .',
      args: [sandbox.path(WORK)],
      onStdout: (chunk) => file.appendFile(chunk),
      timeoutSeconds: COPY_SECONDS,
      outputLimitBytes: SIZE_BYTES,
    });
    if (exitCode !== 0) throw new InputError('What its set-up made could not be read.', 'Import it again.');
    return await readTarball(path, blobs);
  } finally {
    await file.close();
    await rm(folder, { recursive: true, force: true });
  }
}

/** Runs set-up.sh in a sandbox of its own, and returns what it left in out/. */
export async function runSetUp(runner: SetUpRunner, setUp: SetUp): Promise<Tree> {
  const { task, environment, clones, network } = setUp;
  const input = [...underFolder('setup', relocated(task)), ...(await readClones(clones, task.blobs))];
  const spec = {
    folders: [{ path: WORK, sizeBytes: SIZE_BYTES }],
    tmpBytes: SIZE_BYTES,
    memoryBytes: SIZE_BYTES,
    cpus: 2,
    processes: 2048,
    gpus: 0,
    lifetimeSeconds: SET_UP_HOURS * 3600 + 2 * COPY_SECONDS,
    network,
  };
  return runner.withSandbox(environment, spec, async (sandbox) => {
    const { exitCode } = await sandbox.exec({
      script: UNPACK_SCRIPT,
      args: [sandbox.path(WORK)],
      stdin: frame(packTree(task.blobs, input)),
      timeoutSeconds: COPY_SECONDS,
      outputLimitBytes: MIB,
    });
    if (exitCode !== 0)
      throw new InputError("The clones do not fit in the set-up's container.", 'Give Docker 8 GiB of memory.');
    await runScript(sandbox, setUp);
    return copyOut(sandbox, task.blobs);
  });
}
