import { OrganizerFault } from '../../lib/index.ts';
import { MIB, putJson, type BuildFacts, type Failure, type Tree } from '../../model/index.ts';
import {
  frame,
  mostOvertimeSeconds,
  packTree,
  shellScript,
  UNPACK_FUNCTION,
  unpackKept,
  USE_FILE_TOOLS,
  type ExecSpec,
} from '../../sandbox/index.ts';
import { BUILDER_VARIABLES, jobsVariable } from '../environment/builder.ts';
import { markMemoryKill } from '../environment/memory-kills.ts';
import { withLog } from '../log-writer.ts';
import { rebuildWithTries } from '../retry/rebuilds.ts';
import { hadItsTime, Starved } from '../retry/starvation.ts';
import { weighFailure } from '../retry/starved-failures.ts';
import { showsTimer } from '../retry/timer-signs.ts';
import {
  checkUnmeasured,
  describeExit,
  findBrokenLimit,
  flooded,
  timedOut,
  watchCpu,
  type Workbench,
} from '../workbench.ts';
import build from './build.sh?raw';
import { installCcache, takeCcache, type CcacheUse } from './ccache.ts';
import { collectArtifacts } from './collect-artifacts.ts';
import unpackSource from './unpack-source.sh?raw';

export const CANNOT_UNPACK = 'cannot-unpack';
const UNPACK_SECONDS = 1200;

// Unpacking a tree this small takes less time than starting an exec, so the build's own exec does it.
const SMALL_TREE = { entries: 200, bytes: MIB };
const TOOL_MISSING = 127;
const UNPACK_SOURCE = shellScript(USE_FILE_TOOLS, UNPACK_FUNCTION, unpackSource);
const BUILD = shellScript(BUILDER_VARIABLES, build);

interface Built extends Pick<BuildFacts, 'failure' | 'exitCode' | 'seconds' | 'lostSeconds'> {
  /** Set if the build ran past its limit, and the kernel does not show that it had the CPU. */
  doubt?: { lostShare: number | null };
}
type Log = (chunk: Buffer) => void;

function toolsFor({ prepared }: Workbench): string {
  return `tar dd head${prepared.version.settings.artifacts.length > 0 ? ' find xargs' : ''}`;
}

function unpacking(bench: Workbench, tree: Tree): Pick<ExecSpec, 'script' | 'args' | 'stdin'> {
  return {
    script: UNPACK_SOURCE,
    args: [bench.work, toolsFor(bench), String(TOOL_MISSING)],
    stdin: frame(packTree(bench.store.blobs, tree)),
  };
}

async function cannotUnpack(bench: Workbench, exitCode: number | null): Promise<Failure> {
  if (exitCode === TOOL_MISSING) {
    const { name } = bench.prepared.image;
    throw new OrganizerFault('broken-case', `The image ${name} needs sh, tar, coreutils and findutils.`);
  }
  const limit = await findBrokenLimit(bench, 'It');
  return {
    reason: CANNOT_UNPACK,
    message: `The source could not be put in the sandbox. ${limit?.message ?? ''}`.trim(),
  };
}

/** Puts a tree in the source folder. A patch can make this fail, with a huge file or an endless name. */
export async function unpackTree(bench: Workbench, tree: Tree, log?: Log): Promise<Failure | null> {
  const request = { tree, folder: `${bench.work}/src`, tools: toolsFor(bench), timeoutSeconds: UNPACK_SECONDS };
  if (bench.keptSource !== null && (await unpackKept(bench.sandbox, bench.keptSource, request))) return null;
  const { exitCode } = await bench.sandbox.exec({
    ...unpacking(bench, tree),
    onStderr: log,
    timeoutSeconds: UNPACK_SECONDS,
    outputLimitBytes: MIB,
  });
  return exitCode === 0 ? null : cannotUnpack(bench, exitCode);
}

function isSmall(tree: Tree): boolean {
  const bytes = tree.reduce((sum, entry) => sum + (entry.kind === 'file' ? entry.bytes : 0), 0);
  return tree.length <= SMALL_TREE.entries && bytes <= SMALL_TREE.bytes;
}

async function unpackAndBuild(bench: Workbench, tree: Tree, env: Record<string, string>, log: Log): Promise<Built> {
  const { build_seconds, output_mb } = bench.prepared.limits;
  const recipe = bench.prepared.version.settings.build;
  const together = recipe !== undefined && isSmall(tree);
  const failure = together ? null : await unpackTree(bench, tree, log);
  if (failure !== null || recipe === undefined) return { failure, exitCode: null, seconds: 0 };
  const started: { atMs?: number; overtime?: true } = {};
  const { script = '', args = [], stdin }: Partial<ExecSpec> = together ? unpacking(bench, tree) : {};
  const watch = watchCpu(bench, build_seconds, bench.prepared.track.tie_break.includes('build-time'));
  const building = bench.sandbox.exec({
    script: script + BUILD,
    stdin,
    args: [...args, bench.work, recipe],
    env: { ...jobsVariable(bench.prepared.limits), ...env },
    onStdout: (chunk) => {
      if (chunk.length === 0) return;
      log(started.atMs === undefined ? chunk.subarray(1) : chunk);
      started.atMs ??= performance.now();
    },
    onStderr: log,
    timeoutSeconds: build_seconds,
    // A starved build runs on until it has had its time, which shows whether the time-out is its own.
    overtimeSeconds: () => {
      started.overtime = true;
      return Math.min(watch.lostSeconds() ?? 0, mostOvertimeSeconds(build_seconds));
    },
    outputLimitBytes: output_mb * MIB + 1,
  });
  const result = await watch.during(building);
  const lostShare = watch.lostShare();
  if (started.atMs === undefined && result.ending !== 'timeout') {
    return { failure: await cannotUnpack(bench, result.exitCode), exitCode: null, seconds: 0 };
  }
  const seconds = Math.min(result.seconds, (performance.now() - (started.atMs ?? 0)) / 1000);
  const limit = await findBrokenLimit(bench, 'The build');
  const built = { exitCode: result.exitCode, seconds, ...(lostShare !== null && { lostSeconds: lostShare * seconds }) };
  if (result.ending === 'output-limit') return { ...built, failure: flooded('The build', output_mb * MIB) };
  if (result.ending === 'timeout' || (started.overtime && !bench.onFeedbackWatch)) {
    const stands = lostShare !== null && hadItsTime(result.seconds, lostShare, build_seconds);
    return { ...built, failure: timedOut('The build', build_seconds), ...(!stands && { doubt: { lostShare } }) };
  }
  if (result.exitCode === 0) return { ...built, failure: null };
  return { ...built, failure: limit ?? { reason: 'build-failed', message: `The build ${describeExit(result)}.` } };
}

/** Unpacks and builds a tree, and checks its artifacts. */
export async function buildTree(bench: Workbench, tree: Tree, ccache?: CcacheUse): Promise<BuildFacts> {
  bench.rebuild ??= (): Promise<Failure | null> =>
    rebuildWithTries(bench, async () => {
      await bench.reopen();
      // The first build has already filled the cache.
      return buildTree(bench, tree, ccache?.mode === 'fill' ? undefined : ccache);
    });
  const env = ccache === undefined ? null : await installCcache(bench, ccache);
  const {
    result: { doubt, ...result },
    log,
  } = await withLog(bench, bench.prepared.limits.log_mb * MIB, (write) =>
    unpackAndBuild(bench, tree, env ?? {}, write),
  );
  if (doubt?.lostShare === null) checkUnmeasured(bench, 'The build', log);
  else if (doubt) throw new Starved('The build', doubt.lostShare, log);
  if (env !== null && ccache?.mode === 'fill') ccache.onFilled(await takeCcache(bench));
  const { artifacts, failure } = result.failure
    ? { artifacts: [], failure: result.failure }
    : await collectArtifacts(bench, tree);
  const build = {
    ...result,
    failure: await markMemoryKill(bench, failure),
    cpuSeconds: bench.measured?.cpuSeconds ?? null,
    peakMemoryBytes: bench.measured?.peakMemoryBytes ?? null,
    method: bench.measured?.method ?? null,
    compilerCache: env !== null && ccache?.mode !== 'fill',
    log,
    artifacts: putJson(bench.store.blobs, artifacts),
  };
  if (build.failure?.reason !== 'build-failed') return build;
  const evidence = {
    seconds: build.seconds,
    lostShare: build.lostSeconds === undefined ? null : build.lostSeconds / build.seconds,
    showsTimer: () =>
      showsTimer(build.exitCode, [bench.prepared.version.settings.build ?? null, bench.store.blobs.read(log)]),
  };
  const trial = { build, suites: { public: null, private: null } };
  return { ...build, failure: weighFailure(bench, evidence, { failure: build.failure, trial }) };
}
