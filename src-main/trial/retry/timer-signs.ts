import type { Blobs } from '../../model/index.ts';
import type { StepRun } from '../driver/step.ts';
import { testBlobs } from '../tests/test-blobs.ts';

// Of `timeout`, and of death by SIGKILL, SIGALRM and SIGTERM.
const STATUSES_OF_A_TIMER = [124, 137, 142, 143];
const WORDS_OF_A_TIMER =
  /time[ds]?[ _-]?(out|limit)|deadline|alarm|elapsed|too (slow|long)|Error 124|Terminated|date \+%s|\$SECONDS|time\.(time|monotonic|perf_counter)\(/i;
// Ordinary failures have these: a Java stack frame such as JUnit's FailOnTimeout, Maven's summary, and GCC's last words.
const LOOKALIKES = /\bat [\w$./@<>-]+\([^()\n]*\)|Time elapsed: |compilation terminated/g;

/** Whether code may have failed by a time limit of its own. `texts` are its command and what it printed. */
export function showsTimer(exitCode: number | null, texts: readonly (Buffer | string | null)[]): boolean {
  const speaksOfOne = (text: Buffer | string | null): boolean =>
    text !== null && WORDS_OF_A_TIMER.test(text.toString('latin1').replace(LOOKALIKES, ' '));
  return STATUSES_OF_A_TIMER.includes(exitCode ?? 0) || texts.some(speaksOfOne);
}

// One run of a suite can have thousands of failed tests, and its output is searched once.
const searched = new WeakMap<StepRun, boolean>();

export function stepShowsTimer(blobs: Blobs, run: StepRun): boolean {
  const { kind, command, content } = run.step;
  const code = kind === 'script' && content ? testBlobs(blobs).read(content.blob) : command;
  const shows = searched.get(run) ?? showsTimer(run.exitCode, [code, run.stdout, run.stderr, run.report]);
  searched.set(run, shows);
  return shows;
}
