import { UNPACK_FUNCTION } from '../../sandbox/index.ts';

// Well under what the judge takes from one batch.
const BATCH_NOISE_BYTES = 8 << 20;

/**
 * Runs a batch of steps with only sh, tar and coreutils. It gives no verdicts: a status line for each step on the
 * standard error, then what they printed as an archive on the standard output.
 *
 * Arguments: the working folder, the suite's folder in the source, whether to empty that first, the four of
 * `quickRoundArguments`, and then for each step its kind,
 * its command, its seconds and its output limit in bytes.
 */
export const DRIVER_SCRIPT = `${UNPACK_FUNCTION}
work=$1 folder=$2 wipe=$3 round=$4 round_steps=$5 step_ticks=$6 round_seconds=$7
shift 7
tests=$work/tests
remove() { if [ -e "$1" ] || [ -L "$1" ]; then rm -rf "$1" || { chmod -R u+rwx "$1"; rm -rf "$1"; }; fi; }
now() { if [ -r /proc/uptime ]; then read -r time _ </proc/uptime; else time=$(date +%s); fi; }

# macOS has no timeout of its own.
if command -v timeout >/dev/null; then
  limit() { exec timeout -s KILL "$@"; }
else
  limit() { exec perl -MTime::HiRes=alarm -e 'setpgrp; $SIG{ALRM} = sub { kill 9, -$$ }; alarm shift;
    system { $ARGV[0] } @ARGV; exit($? & 127 ? 128 + ($? & 127) : $? >> 8)' "$@"; }
fi

# Whatever the step left in its process group dies with it.
await() { wait "$1"; status=$?; kill -s KILL -- "-$1"; }

# A batch is sized by the expected outputs. What else its steps print must not add up to one step's failure.
has_room_after() {
  if [ -s "$1" ]; then noise=$((noise + $(wc -c <"$1"))); fi
  [ "$noise" -lt ${BATCH_NOISE_BYTES} ]
}

# The files get the present time, or make would keep what it had built from an earlier file or suite.
place_suite() {
  if [ "$wipe" = yes ]; then remove "$folder"; fi
  mkdir -p "$folder" && tar -c -f - -C "$tests/suite" . | tar -x -m -o -f - -C "$folder"
}

remove "$tests" 2>/dev/null
mkdir -p "$tests/out" "$tests/suite" && unpack "$tests" && cd "$work/src" || exit 1
n=0 noise=0
if [ -n "$round" ]; then
  now
  start=$time
  limit "$round_seconds" sh -c "$round" sh "$tests" "$round_steps" "$step_ticks" "$2" "$4" </dev/null >/dev/null &
  await $! 2>/dev/null
  now
  if [ -f "$tests/next" ] && read -r n <"$tests/next"; then
    shift $((4 * n))
    # Only a round's last step can have written to its standard error.
    has_room_after "$tests/out/$((n - 1)).err" || set --
  else
    # The step that was running has ended the round.
    [ "$status" -eq 0 ] || echo "step next $status $start $time" >&2
    set --
  fi
fi
while [ $# -gt 0 ]; do
  kind=$1 command=$2 seconds=$3 bytes=$4 out=$tests/out/$n status=1
  shift 4
  if [ "$kind" = suite ]; then place_suite || exit 1; fi
  now
  start=$time
  if [ "$kind" = io ]; then
    (ulimit -f $((bytes / 512 + 1)); limit "$seconds" sh -c "$command") <"$tests/in/$n" >"$out.out" 2>"$out.err" &
    await $!
  else
    # These may write large files of their own, so only what they print is cut.
    {
      if [ "$kind" = script ]; then
        limit "$seconds" "$tests/files/$command" </dev/null 2>&1 &
      else
        (export PATCHCOURT_TESTS="$folder" PATCHCOURT_REPORT="$out.report"; limit "$seconds" sh -c "$command") </dev/null 2>&1 &
      fi
      await $!
      echo "$status" >"$out.status"
    } | head -c $((bytes + 1)) >"$out.out"
    read -r status <"$out.status" || status=137
  fi 2>/dev/null
  now
  echo "step $n $status $start $time" >&2
  n=$((n + 1))
  # The judge decides what follows a step that may have hit a limit.
  case $status in 124 | 137 | 153) break ;; esac
  if [ "$kind" = io ]; then printed=$out.err; else printed=$out.out; fi
  has_room_after "$printed" || break
done
tar -c -f - -C "$tests/out" .
`;
