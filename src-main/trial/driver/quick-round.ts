import type { Step } from './step.ts';

// No step starts later in the round than this, and the round's `timeout` leaves the last one its whole time.
const ROUND_TICKS = 50;
const TICKS_A_SECOND = 100;
// A program named by its path, with plain words for arguments.
const PLAIN_COMMAND = /^[\w.-]*\/[\w./ -]*$/;

/**
 * Runs the first steps of a batch under one `timeout`, since a `timeout` and a shell for each take longer than a small
 * program does. They share a process group, so the round ends as soon as that could matter: when a step has started a
 * process, or has sent a signal here, which leaves it unreported. It then notes where the driver is to go on.
 *
 * Arguments: the tests' folder, the number of steps, and their time in ticks, their command and their limit in bytes.
 */
const QUICK_ROUND_SCRIPT = `
tests=$1 count=$2 allowed=$3 command=$4 n=0
hand_over() { echo "$n" >"$tests/next"; exit 0; }
tick() { read -r time _ </proc/uptime; ticks=$((\${time%.*} * ${TICKS_A_SECOND} + 1\${time#*.})); }
last_process() { read -r _ _ _ _ process </proc/loadavg; }
trap hand_over HUP INT QUIT ALRM TERM
{ kill -s 0 -- "-$PPID" && last_process && read -r time _ </proc/uptime; } 2>/dev/null || hand_over
case $process:$time in "$$":*.[0-9][0-9]) ;; *) hand_over ;; esac
ulimit -f $(($5 / 512 + 1))
tick
closing=$((ticks + ${ROUND_TICKS}))
while [ "$n" -lt "$count" ] && [ "$ticks" -lt "$closing" ]; do
  start=$time due=$((ticks + allowed)) own=$((process + 1)) out=$tests/out/$n
  $command <"$tests/in/$n" >"$out.out" 2>"$out.err"
  status=$?
  tick
  [ "$ticks" -le "$due" ] || status=137
  echo "step $n $status $start $time" >&2
  n=$((n + 1))
  case $status in 124 | 137 | 153) exit 0 ;; esac
  last_process
  [ "$process" = "$own" ] && [ ! -s "$out.err" ] || break
done
hand_over
`;

/** How many of the first steps are alike and fit for a quick round. The clock is too coarse for a limit under a second. */
export function countQuickSteps(steps: readonly [Step, ...Step[]]): number {
  const [{ command, seconds, outputBytes }] = steps;
  if (!PLAIN_COMMAND.test(command) || seconds < 1) return 0;
  const unlike = steps.findIndex(
    (step) =>
      step.kind !== 'io' || step.command !== command || step.seconds !== seconds || step.outputBytes !== outputBytes,
  );
  return unlike === -1 ? steps.length : unlike;
}

/** For the driver: the script, the number of steps, a step's time in ticks, and the round's in seconds. */
export function quickRoundArguments(count: number, { seconds }: Step): string[] {
  const ticks = Math.ceil(seconds * TICKS_A_SECOND);
  // With as much again for the round's own start.
  const roundSeconds = (ticks + 2 * ROUND_TICKS) / TICKS_A_SECOND;
  return [count === 0 ? '' : QUICK_ROUND_SCRIPT, ...[count, ticks, roundSeconds].map(String)];
}
