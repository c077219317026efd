import type { Hash } from '../../lib/index.ts';
import type { StepRun } from '../driver/step.ts';
import { testBlobs } from '../tests/test-blobs.ts';
import type { Workbench } from '../workbench.ts';
import { Starved } from './starvation.ts';

// A smaller loss is ordinary on a busy engine, and the judge's own work on an entry's output can cause one.
const LEAST_LOSS = { share: 0.25, seconds: 0.5 };
// Of `timeout`, and of death by SIGKILL, SIGALRM and SIGTERM.
const STATUSES_OF_A_TIMER = [124, 137, 142, 143];
// A shell says "Terminated" of a killed program. GCC ends any fatal error with "compilation terminated".
const WORDS_OF_A_TIMER =
  /time[ds]?[ _-]?(out|limit)|deadline|alarm|elapsed|too (slow|long)|Error 124|(?<!compilation )Terminated|date \+%s|\$SECONDS|time\.(time|monotonic|perf_counter)\(/i;
// JUnit's TimeoutExtension and FailOnTimeout are in the stack trace of any failure. A real time-out says so in its message.
const JUNIT_FRAME = /\borg\.junit\.[\w.$]{1,200}\(\w{1,100}\.java:\d+\)/g;

interface Failed extends Pick<StepRun, 'exitCode' | 'seconds' | 'lostShare'> {
  /** The command, and what it printed. */
  readTexts: () => (Buffer | string | null)[];
  keepLog: () => Hash;
}

export function wasStarved({ seconds, lostShare }: Pick<StepRun, 'seconds' | 'lostShare'>): boolean {
  return (lostShare ?? 0) >= LEAST_LOSS.share && (lostShare ?? 0) * (seconds ?? 0) >= LEAST_LOSS.seconds;
}

function showsTimer({ exitCode, readTexts }: Failed): boolean {
  const speaksOfOne = (text: Buffer | string | null): boolean =>
    WORDS_OF_A_TIMER.test(text?.toString('latin1').replace(JUNIT_FRAME, '') ?? '');
  return STATUSES_OF_A_TIMER.includes(exitCode ?? 0) || readTexts().some(speaksOfOne);
}

/**
 * A test framework or a script may have a time limit of its own, which looks like any other failure. So a failure
 * without the promised CPU is tried again alone. If other programs starve that try too, the second failure stands only
 * if nothing in it points to a timer. Words alone earn nothing, since the kernel's counters must show the loss.
 */
export function checkStarvedFailure(bench: Workbench, subject: string, failed: Failed): void {
  if (bench.onFeedbackWatch !== undefined || !wasStarved(failed)) return;
  if (bench.canGoAlone || showsTimer(failed))
    throw new Starved(subject, failed.lostShare ?? null, failed.keepLog(), 'failed');
}

/** The same for a step that did not pass. A limit of the judge's own has been dealt with. */
export function checkStarvedStep(bench: Workbench, run: StepRun): void {
  if (run.limit !== null) return;
  const { blobs } = bench.store;
  const { kind, command, content } = run.step;
  const readScript = (): Buffer | null => (kind === 'script' && content ? testBlobs(blobs).read(content.blob) : null);
  checkStarvedFailure(bench, 'A test', {
    ...run,
    readTexts: () => [kind === 'script' ? readScript() : command, run.stdout, run.stderr, run.report],
    keepLog: () => blobs.put(Buffer.concat([run.stdout, run.stderr])),
  });
}
