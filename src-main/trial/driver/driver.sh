# The test driver: runs a batch of steps with only sh, tar and coreutils. It needs unpack.sh. It gives no verdicts.
#
# Standard input:  a framed archive with in/N (step N's input), files/ (test scripts) and suite/ (a suite's files).
# Standard error:  a line "step N STATUS START END" for each step that ran, with times in seconds.
# Standard output: at the end, a tar archive with each step's N.out, N.err and N.report.
#
# Arguments:
#   1    the working folder
#   2, 3 the suite's folder in the source, and whether to empty that folder first (yes or no)
#   4    how many bytes of unexpected output end the batch early
#   5    the text of quick-round.sh, or nothing if there is to be no quick round
#   6-9  for the quick round: its number of steps, a step's limit in ticks, how many ticks it may go on starting steps,
#        and its own limit in seconds
# Then four for each step: its kind, its command, its limit in seconds, and its output limit in bytes.
work=$1 folder=$2 wipe=$3 noise_limit=$4 round=$5 round_steps=$6 step_ticks=$7 round_ticks=$8 round_seconds=$9
shift 9
tests=$work/tests

remove() { if [ -e "$1" ] || [ -L "$1" ]; then rm -rf "$1" || { chmod -R u+rwx "$1"; rm -rf "$1"; }; fi; }

# Sets $time, in seconds.
now() { if [ -r /proc/uptime ]; then read -r time _ </proc/uptime; else time=$(date +%s); fi; }

# limit SECONDS COMMAND...: runs the command in a process group of its own. macOS has no `timeout`, but has Perl.
if command -v timeout >/dev/null; then
  limit() { exec timeout -s KILL "$@"; }
else
  limit() { exec perl -MTime::HiRes=alarm -e 'setpgrp; $SIG{ALRM} = sub { kill 9, -$$ }; alarm shift;
    system { $ARGV[0] } @ARGV; exit($? & 127 ? 128 + ($? & 127) : $? >> 8)' "$@"; }
fi

# await PID: sets $status, and kills whatever the step left in its process group.
await() { wait "$1"; status=$?; kill -s KILL -- "-$1"; }

# has_room_after FILE: adds the file's size to the batch's unexpected output, and fails when there is too much.
# The judge sizes a batch by its expected outputs. Many steps that each print a little more, such as warnings, could
# together pass the batch's output limit, and one of them would be blamed.
has_room_after() {
  if [ -s "$1" ]; then noise=$((noise + $(wc -c <"$1"))); fi
  [ "$noise" -lt "$noise_limit" ]
}

# The files get the present time (-m). Otherwise make would keep what it built from an earlier file of the same name.
place_suite() {
  if [ "$wipe" = yes ]; then remove "$folder"; fi
  mkdir -p "$folder" && tar -c -f - -C "$tests/suite" . | tar -x -m -o -f - -C "$folder"
}

remove "$tests" 2>/dev/null
mkdir -p "$tests/out" "$tests/suite" && unpack "$tests" && cd "$work/src" || exit 1
n=0 noise=0

# The quick round runs the first steps. They all have the first step's command ($2) and output limit ($4).
if [ -n "$round" ]; then
  now
  start=$time
  limit "$round_seconds" sh -c "$round" sh "$tests" "$round_steps" "$step_ticks" "$2" "$4" "$round_ticks" </dev/null >/dev/null &
  await $! 2>/dev/null
  now
  if [ -f "$tests/next" ] && read -r n <"$tests/next"; then
    shift $((4 * n))
    # The round stops after any step that writes to its standard error, so only the last step can have.
    has_room_after "$tests/out/$((n - 1)).err" || set --
  else
    # A step hit a limit or killed the round. "next" stands for the step after the last one that was reported.
    [ "$status" -eq 0 ] || echo "step next $status $start $time" >&2
    set --
  fi
fi

# Each remaining step gets a `timeout` and a process group of its own.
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
    # A script or a suite may write large files of its own, so `head` limits what it prints, in place of `ulimit -f`.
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
  # Timed out, killed, or wrote too much (SIGXFSZ): the judge decides whether the other steps still run.
  case $status in 124 | 137 | 153) break ;; esac
  if [ "$kind" = io ]; then printed=$out.err; else printed=$out.out; fi
  has_room_after "$printed" || break
done
tar -c -f - -C "$tests/out" .
