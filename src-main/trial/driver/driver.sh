# The test driver: runs a batch of steps with only sh, tar and coreutils. It gives no verdicts.
# It needs use-file-tools.sh, unpack.sh, limit.sh, count-writes.sh and reports.sh.
#
# Standard input:  a framed archive with in/N (step N's input), files/ (test scripts) and suite/ (a suite's files).
# Standard error:  a line "step N STATUS START END" for each step that ran, with times in seconds.
# Standard output: at the end, a tar archive with each step's N.out, N.err and N.report.
#
# Arguments:
#   1    the working folder
#   2, 3 the suite's folder in the source, and whether to empty that folder first (yes or no)
#   4    how many bytes of output end the batch early
#   5    the text of quick-round.sh, or nothing if there is to be no quick round
#   6-9  for the quick round: its number of steps, a step's limit in ticks, how many ticks it may go on starting steps,
#        and its own limit in seconds
#   10, 11 the stack in KiB, and whether a program is kept from raising it (yes or no)
#   12   the pattern of the reports that a suite leaves in the source, or nothing
# Then four for each step: its mode (io, script or suite), its command, its limit in seconds, and its output limit
# in bytes.
work=$1 folder=$2 wipe=$3 output_limit=$4 round=$5 round_steps=$6 step_ticks=$7 round_ticks=$8 round_seconds=$9
shift 9
# shellcheck disable=SC2034 # reports.sh reads `reports`.
stack_kib=$1 stack_is_fixed=$2 reports=$3
shift 3
tests=$work/tests

remove() { if [ -e "$1" ] || [ -L "$1" ]; then rm -rf "$1" || { chmod -R u+rwx "$1"; rm -rf "$1"; }; fi; }

# Sets $time, in seconds.
now() { if [ -r /proc/uptime ]; then read -r time _ </proc/uptime; else time=$(date +%s); fi; }

# Rounds $seconds up, since BusyBox's `timeout` drops or refuses a fraction. The judge sees a step that ends late by its
# times, so this needs their hundredths.
round_limit() {
  case $seconds in *.*) [ ! -r /proc/uptime ] || seconds=$((${seconds%.*} + 1)) ;; esac
}

# await PID: sets $status, and kills whatever the step left in its process group.
await() { wait "$1"; status=$?; kill -s KILL -- "-$1"; }

# Whether the outputs so far leave room for another step. Many steps that each print much could together pass the
# batch's output limit or fill the disk, and one of them would be blamed. The outputs are measured only once enough has
# been written anywhere, because measuring starts a process.
has_room() {
  if count_writes && [ $((written - written_before)) -lt "$output_limit" ]; then return 0; fi
  [ "$(cat "$tests"/out/* | wc -c)" -lt "$output_limit" ]
}

# A machine whose own hard limit is lower, such as a Mac, gives as much as it can.
# shellcheck disable=SC3045 # dash, bash and BusyBox all have these options.
limit_stack() {
  ulimit -S -s "$stack_kib" || ulimit -S -s "$(ulimit -H -s)"
  if [ "$stack_is_fixed" = yes ]; then ulimit -H -s "$stack_kib"; fi
}

# The files get the present time (-m). Otherwise make would keep what it built from an earlier file of the same name.
place_suite() {
  if [ "$wipe" = yes ]; then remove "$folder"; fi
  mkdir -p "$folder" && tar -c -f - -C "$tests/suite" . | tar -x -m -o -f - -C "$folder"
}

# These two send the step's status to descriptor 4, which the step does not inherit. A file would not do: the code under
# test could put one there first.
run_script() {
  limit "$seconds" "$tests/files/$command" </dev/null 2>&1 4>&- &
  await $!
  echo "$status" >&4
}

# Passes on the suite's standard error, and sends its standard output to descriptor 3. In one pipe, a warning could land
# in the middle of a line of the report.
run_suite() {
  (export PATCHCOURT_TESTS="$folder" PATCHCOURT_REPORT="$out.report"; limit "$seconds" sh -c "$command") \
    </dev/null 2>&1 >&3 3>&- 4>&- &
  await $!
  echo "$status" >&4
}

# A script or a suite may write large files of its own, so `head` limits what it prints, in place of `ulimit -f`.
keep() { head -c $((bytes + 1)) >"$1" 3>&- 4>&-; }

# Whether a process has outlived its step, as a daemon does. The batch then ends, and that kills it before the next step
# can meet it. The host runner's /proc shows the whole machine, so there only a process with this exec's mark counts.
has_daemon() {
  for process in /proc/[0-9]*; do
    case " $known_processes " in *" $process "*) continue ;; esac
    [ -n "$PATCHCOURT_SANDBOX" ] || return 0
    if grep -qsF "PATCHCOURT_SANDBOX=$PATCHCOURT_SANDBOX" "$process/environ"; then return 0; fi
    known_processes="$known_processes $process"
  done
  return 1
}

# The folder itself stays if it can: the judge would take a new time on the working folder for a test's change.
# files/ stays for the suite's later scripts, and goes when the judge restores the tree.
if [ -L "$tests" ] || [ ! -d "$tests" ] || ! rm -rf "$tests/in" "$tests/out" "$tests/suite"; then
  remove "$tests"
fi 2>/dev/null
mkdir -p "$tests/out" "$tests/suite" && unpack "$tests" && cd "$work/src" || exit 1
# shellcheck disable=SC2154
patchcourt_tools_path=$PATH PATH=$patchcourt_path
limit_stack 2>/dev/null
count_writes || written=0
n=0 written_before=$written known_processes=''
for process in /proc/[0-9]*; do known_processes="$known_processes $process"; done

# The quick round runs the first steps. They all have the first step's command ($2) and output limit ($4).
if [ -n "$round" ]; then
  now
  start=$time
  limit "$round_seconds" sh -c "$round" sh "$tests" "$round_steps" "$step_ticks" "$2" "$4" "$round_ticks" "$output_limit" \
    </dev/null >/dev/null &
  await $! 2>/dev/null
  now
  if [ -f "$tests/in/next" ] && read -r n <"$tests/in/next"; then
    shift $((4 * n))
    [ "$n" -eq 0 ] || [ $# -eq 0 ] || { has_room 2>/dev/null && ! has_daemon; } || set --
  else
    # A step hit a limit or killed the round. "next" stands for the step after the last one that was reported.
    [ "$status" -eq 0 ] || echo "step next $status $start $time" >&2
    set --
  fi
fi

# Each remaining step gets a `timeout` and a process group of its own.
while [ $# -gt 0 ]; do
  mode=$1 command=$2 seconds=$3 bytes=$4 out=$tests/out/$n status=1
  shift 4
  round_limit
  if [ "$mode" = suite ]; then
    place_suite || exit 1
    clear_reports 2>/dev/null
  fi
  now
  start=$time
  if [ "$mode" = io ]; then
    (ulimit -f $((bytes / 512 + 1)); limit "$seconds" sh -c "$command") <"$tests/in/$n" >"$out.out" 2>"$out.err" &
    await $!
  elif [ "$mode" = script ]; then
    status=$({ run_script | keep "$out.out"; } 4>&1)
  else
    status=$({ { run_suite | keep "$out.err"; } 3>&1 | keep "$out.out"; } 4>&1)
  fi 2>/dev/null
  # The step has killed the shell that waited for it, or has written to that shell's descriptor.
  case $status in '' | *[!0-9]*) status=137 ;; esac
  now
  if [ "$mode" = suite ]; then gather_reports "$out.report" "$bytes" 2>/dev/null; fi
  echo "step $n $status $start $time" >&2
  n=$((n + 1))
  # Timed out, killed, or wrote too much (SIGXFSZ): the judge decides whether the other steps still run.
  case $status in 124 | 137 | 153) break ;; esac
  [ $# -eq 0 ] || has_room 2>/dev/null || break
  if [ "$mode" = io ] && has_daemon; then break; fi
done
PATH=$patchcourt_tools_path
tar -c -f - -C "$tests/out" .
