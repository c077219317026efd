import { putJson } from '../model/blobs.ts';
import { OrganizerFault } from '../model/errors.ts';
import type { BuildFacts, Failure } from '../model/facts.ts';
import { MIB } from '../model/settings/limits.ts';
import type { Tree } from '../model/tree.ts';
import { frame, packTree, UNPACK_FUNCTION } from '../sandbox/archive.ts';
import { collectArtifacts } from './collect-artifacts.ts';
import { withLog } from './log-writer.ts';
import { describeExit, findBrokenLimit, flooded, timedOut, type Workbench } from './workbench.ts';

export const CANNOT_UNPACK = 'cannot-unpack';
const UNPACK_SECONDS = 1200;

const TOOLS = ['tar', 'dd', 'head'];
const TOOL_MISSING = 127;

// Looked for before any entry's code runs, so that an image without them is not taken for every team's failure.
const UNPACK_SOURCE = `${UNPACK_FUNCTION}
work=$1
shift
for tool; do command -v "$tool" >/dev/null || exit ${TOOL_MISSING}; done
unpack "$work/src" || exit 1
`;

type Built = Pick<BuildFacts, 'failure' | 'exitCode' | 'seconds'>;

/** Puts a tree in the source folder. A patch can make this fail, with a huge file or an endless name. */
export async function unpackTree(bench: Workbench, tree: Tree, log?: (chunk: Buffer) => void): Promise<Failure | null> {
  const { exitCode } = await bench.sandbox.exec({
    script: UNPACK_SOURCE,
    args: [bench.work, ...TOOLS, ...(bench.prepared.version.settings.artifacts.length > 0 ? ['find', 'xargs'] : [])],
    stdin: frame(packTree(bench.store.blobs, tree)),
    onStderr: log,
    timeoutSeconds: UNPACK_SECONDS,
    outputLimitBytes: MIB,
  });
  if (exitCode === 0) return null;
  if (exitCode === TOOL_MISSING) {
    throw new OrganizerFault(
      'broken-case',
      `The image ${bench.prepared.image.name} needs sh, tar, coreutils and findutils.`,
    );
  }
  const limit = await findBrokenLimit(bench, 'It');
  return {
    reason: CANNOT_UNPACK,
    message: `The source could not be put in the sandbox. ${limit?.message ?? ''}`.trim(),
  };
}

async function runRecipe(bench: Workbench, recipe: string, log: (chunk: Buffer) => void): Promise<Built> {
  const { build_seconds, output_mb } = bench.prepared.limits;
  const result = await bench.sandbox.exec({
    script: 'cd "$1/src" && exec sh -c "$2" </dev/null 2>&1',
    args: [bench.work, recipe],
    onStdout: log,
    timeoutSeconds: build_seconds,
    outputLimitBytes: output_mb * MIB,
  });
  const limit = await findBrokenLimit(bench, 'The build');
  const built = { exitCode: result.exitCode, seconds: result.seconds };
  if (result.ending === 'output-limit') return { ...built, failure: flooded('The build', output_mb * MIB) };
  if (result.ending === 'timeout') return { ...built, failure: timedOut('The build', build_seconds) };
  if (result.exitCode === 0) return { ...built, failure: null };
  return { ...built, failure: limit ?? { reason: 'build-failed', message: `The build ${describeExit(result)}.` } };
}

/** Unpacks and builds a tree, and checks its artifacts. */
export async function buildTree(bench: Workbench, tree: Tree): Promise<BuildFacts> {
  const { version, limits } = bench.prepared;
  const { result, log } = await withLog(bench, limits.log_mb * MIB, async (write): Promise<Built> => {
    const failure = await unpackTree(bench, tree, write);
    const recipe = version.settings.build;
    return failure !== null || recipe === undefined
      ? { failure, exitCode: null, seconds: 0 }
      : runRecipe(bench, recipe, write);
  });
  const { artifacts, failure } = result.failure
    ? { artifacts: [], failure: result.failure }
    : await collectArtifacts(bench, tree);
  return {
    ...result,
    failure,
    cpuSeconds: bench.measured?.cpuSeconds ?? null,
    peakMemoryBytes: bench.measured?.peakMemoryBytes ?? null,
    method: bench.measured?.method ?? null,
    compilerCache: false,
    log,
    artifacts: putJson(bench.store.blobs, artifacts),
  };
}
