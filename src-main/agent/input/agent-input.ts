import { statSync } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { createGunzip } from 'node:zlib';
import { codeOf, hashValue, OrganizerFault, type Hash } from '../../lib/index.ts';
import {
  fileNameOf,
  fileOf,
  loadTree,
  MIB,
  partsOf,
  type Blobs,
  type TestSet,
  type TreeFile,
} from '../../model/index.ts';
import { underFolder } from '../../sandbox/index.ts';
import { withLog, type CalibratedCase, type Context } from '../../trial/index.ts';
import { spellOutPolicy } from './patch-policy.ts';
import { publicLogOf } from './public-log.ts';
import type { AgentInput } from './workspace.ts';

// The log lies in memory beside every running agent, and real ones reach gigabytes.
const FAILURE_LOG_BYTES = 256 * MIB;

export function storedFile(blobs: Blobs, path: string, blob: Hash): TreeFile {
  return { kind: 'file', path, executable: false, blob, bytes: statSync(blobs.path(blob)).size, timeRank: 0 };
}

async function failureLogOf(context: Context, { version, calibration }: CalibratedCase): Promise<Hash> {
  const { blobs, cache } = context.store;
  const given = version.failureLog;
  if (given === null) return blobs.put(publicLogOf(blobs, calibration.asItStands));
  const key = hashValue(['failure-log', given, FAILURE_LOG_BYTES]);
  const known = cache.find<Hash>(key);
  if (known !== null && blobs.has(known)) return known;
  const { log } = await withLog(context, FAILURE_LOG_BYTES, async (write) => {
    const copy = async (chunks: AsyncIterable<Buffer>): Promise<void> => {
      for await (const chunk of chunks) write(chunk);
    };
    if (!given.gzipped) return copy(blobs.stream(given.blob));
    await pipeline(blobs.stream(given.blob), createGunzip(), copy, { signal: context.signal }).catch(
      (error: unknown) => {
        if (!codeOf(error)?.startsWith('Z_')) throw error;
        throw new OrganizerFault(
          'broken-case',
          `The failure.log.gz of ${version.id} is damaged. Replace or remove it.`,
        );
      },
    );
  });
  cache.keep(key, log);
  return log;
}

export function testFilesOf(blobs: Blobs, { tests, files }: TestSet): TreeFile[] {
  const copy = (path: string, blob: Hash): TreeFile => fileOf(blobs, path, blobs.read(blob), path.endsWith('.sh'));
  return [
    ...files,
    ...tests.flatMap((test) => {
      const { main, expected } = partsOf(test);
      const own = copy(fileNameOf(test), main);
      return expected === null ? own : [own, copy(`${test.name}.out`, expected)];
    }),
  ];
}

/** The title and the description are left out, since they often name the fault. */
export function taskOf({ version, track, limits, image }: CalibratedCase): AgentInput['task'] {
  const { build = null, run = null, suite, forbidden, allowed } = version.settings;
  const { agent_seconds, agent_cpu_seconds, agent_memory_mb, feedback_builds } = limits;
  const { model_calls, tool_calls, tokens, cost_usd } = limits;
  return {
    case_id: version.id,
    scoring: track.scoring,
    target_arch: image.arch,
    commands: { build, run, suite: suite?.command ?? null },
    patch_policy: { allowed_paths: allowed, forbidden_paths: forbidden },
    limits: { agent_seconds, agent_cpu_seconds, agent_memory_mb, model_calls, tool_calls, tokens, cost_usd },
    ...(feedback_builds > 0 && { build_feedback: { command: 'bb-build', attempt_limit: feedback_builds } }),
  };
}

/** The source, the failure log and the public tests. Nothing else of a case reaches an agent. */
export async function inputFor(context: Context, calibrated: CalibratedCase): Promise<AgentInput> {
  const { blobs } = context.store;
  const tests = calibrated.tests.public;
  const source = loadTree(blobs, calibrated.version.source);
  return {
    source,
    files: [
      storedFile(blobs, 'initial-build.log', await failureLogOf(context, calibrated)),
      ...underFolder('tests', tests === null ? [] : testFilesOf(blobs, tests)),
    ],
    // The spelled-out policy follows from the task and the source, so the key of a run need not hold it.
    task: { ...taskOf(calibrated), patch_policy: spellOutPolicy(calibrated.version.settings, source) },
  };
}
