import {
  buildFeedback,
  inputFor,
  isWritable,
  MODEL_UNAVAILABLE,
  pauseSecondsOf,
  runAgent,
  taskOf,
  toolSupportFor,
  toolTaskOf,
  type Agent,
  type AgentRun,
  type Runtime,
} from '../../agent/index.ts';
import { hashValue, OrganizerFault, type Hash } from '../../lib/index.ts';
import {
  caseAffecting,
  limitsAffecting,
  MIB,
  PROTOCOL,
  readJson,
  rulesAffecting,
  trackAffecting,
  unlessEmpty,
  type Failure,
  type KeptFiles,
} from '../../model/index.ts';
import { ImageSupplyFault } from '../../sandbox/index.ts';
import {
  buildKey,
  OVERLOADED,
  redoneAfterPause,
  runSandboxTries,
  runTries,
  Starved,
  testingKey,
  withLog,
} from '../../trial/index.ts';
import { timesAgents } from '../queue/timed-agents.ts';
import type { AttemptContext } from '../stages/stage.ts';
import { workCacheOf } from '../work-cache.ts';

// A rerun gives the agent a second chance, so it is granted only if a pause cost at least this much of its time.
const SPOILING_SHARE = 0.05;

export type LoggedRun = AgentRun & { log: Hash };

/** Marks a fault of the case's sandbox, which says nothing about the agent's image. */
class FeedbackFault extends OrganizerFault {}

// These faults may spare the managed image by chance, as when the nodes hold that image and the registry is down.
const NEVER_THE_IMAGE = new Set([MODEL_UNAVAILABLE, 'image-not-pushed', 'unschedulable', OVERLOADED]);

function couldComeFromImage(error: unknown): error is OrganizerFault {
  if (error instanceof ImageSupplyFault) return false;
  return error instanceof OrganizerFault && !(error instanceof FeedbackFault) && !NEVER_THE_IMAGE.has(error.reason);
}

/** Covers all that the agent can see or meet, and nothing private. */
function runKey(job: AttemptContext, agent: Agent, runtime: Runtime): Hash {
  const calibrated = job.calibrated();
  const { version, track, limits } = calibrated;
  const tool = toolTaskOf(job.store.blobs, calibrated);
  return hashValue({
    protocol: PROTOCOL,
    agent: [job.pair.entry.team, agent.files.content, job.runner.kind, runtime.image.id],
    sees: [taskOf(calibrated), version.failureLog, version.tests.public],
    tool: tool ? [tool.metaData, tool.correctFiles.map((entry) => entry.kind === 'file' && entry.blob)] : undefined,
    builds: [buildKey(calibrated, version.source), testingKey(calibrated)],
    ...rulesAffecting(job.rules, 'agent'),
    limits: limitsAffecting(limits, 'build', 'tests', 'agent'),
    // `agent_image` is already in the key, as the id of the runtime's image.
    track: unlessEmpty(trackAffecting({ ...track, agent_image: undefined }, 'agent')),
    case: unlessEmpty(caseAffecting(version.settings, 'agent')),
  });
}

function isWhole({ store }: AttemptContext, { log, transcript, output, keptFiles }: LoggedRun): boolean {
  const patches = [...output.patches, ...(output.worktree && 'blob' in output.worktree ? [output.worktree] : [])];
  const kept =
    keptFiles !== undefined && store.blobs.has(keptFiles) ? (readJson(store.blobs, keptFiles) as KeptFiles).files : [];
  return [log, transcript ?? log, keptFiles ?? log, ...[...patches, ...kept].map(({ blob }) => blob)].every((blob) =>
    store.blobs.has(blob),
  );
}

async function runWithLog(job: AttemptContext, agent: Agent, runtime: Runtime): Promise<LoggedRun> {
  const calibrated = job.calibrated();
  const input = await inputFor(job, calibrated);
  // The console goes on showing the agent's own log during a feedback build.
  const activity = { update: () => undefined };
  // A feedback build cannot wait for the engine while the agent runs. If it is starved, the whole run is repeated.
  const ofFeedback = { ...job, activity, alone: undefined };
  const { result, log } = await withLog(job, calibrated.limits.log_mb * MIB, (write) =>
    runAgent({
      runner: job.runner,
      blobs: job.store.blobs,
      signal: job.signal,
      agent,
      runtime,
      input,
      tool: toolSupportFor(ofFeedback, calibrated),
      limits: calibrated.limits,
      ownCpus: timesAgents(calibrated.track),
      models: job.rules.models,
      pauseSeconds: pauseSecondsOf(calibrated),
      buildFeedback: (worktree, signal, runner, onFeedbackWatch) =>
        buildFeedback({ ...ofFeedback, signal, runner, onFeedbackWatch }, calibrated, worktree).catch(
          (error: unknown) => {
            throw error instanceof OrganizerFault && !(error instanceof Starved)
              ? new FeedbackFault(error.reason, error.message, { mayBeProvoked: error.mayBeProvoked })
              : error;
          },
        ),
      log: write,
      onTry: job.onTry,
      onWait: (detail) => job.activity.update({ detail }),
    }),
  );
  return { ...result, log };
}

/** An entry's own image is blamed when it fails twice, and each time the managed one works in its place. */
async function runInOwnImage(job: AttemptContext, agent: Agent, runtime: Runtime): Promise<LoggedRun | Failure> {
  const once = async (): Promise<LoggedRun | Failure> => {
    try {
      return await runWithLog(job, agent, runtime);
    } catch (error) {
      if (!couldComeFromImage(error)) throw error;
      await runWithLog(job, { ...agent, entrypoint: ['true'] }, { ...runtime, image: runtime.managed });
      return { reason: 'broken-image', message: `The agent's image does not work. ${error.message}` };
    }
  };
  return runTries(job, once, { inResult: (run) => ('reason' in run ? { cause: 'own-image', failure: run } : null) });
}

function hasTimedOut(run: LoggedRun | Failure): run is LoggedRun {
  return 'failure' in run && run.failure?.reason === 'timeout';
}

/** Runs an agent, unless it has run on the same input. A dry run is always fresh, and is never kept. */
export async function runCachedAgent(
  job: AttemptContext,
  agent: Agent,
  runtime: Runtime,
): Promise<{ run: LoggedRun; reused: boolean } | Failure> {
  const cache = workCacheOf(job.store, job);
  const key = runKey(job, agent, runtime);
  const policy = job.purpose === 'dry-run' ? 'bypass' : job.cache;
  const known = policy === 'use' ? cache.find<LoggedRun>(key) : null;
  if (known !== null && isWhole(job, known)) return { run: known, reused: true };
  const runOnce = agent.image === null && !isWritable(job.pair.track) ? runWithLog : runInOwnImage;
  const run = await redoneAfterPause(
    job,
    (): Promise<LoggedRun | Failure> =>
      runSandboxTries(job, async (runner, canGoAlone) => {
        const ran = await runOnce({ ...job, runner }, agent, runtime);
        if (canGoAlone && hasTimedOut(ran) && ran.usage.lostSeconds === undefined)
          throw new Starved('The agent', null, ran.log);
        return ran;
      }),
    (ran, pauseSeconds) => {
      if (!hasTimedOut(ran)) return null;
      return pauseSeconds >= SPOILING_SHARE * job.calibrated().limits.agent_seconds ? { log: ran.log } : null;
    },
  );
  if ('reason' in run) return run;
  if (policy !== 'bypass') cache.keep(key, run);
  return { run, reused: false };
}
