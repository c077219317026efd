# The quick round: runs the first input/output steps of a batch under the driver's one `timeout`, because a `timeout`
# and a shell for each step take longer than a small program does. It prints the same status lines as driver.sh.
# It needs count-writes.sh.
#
# The steps share a process group, so the round ends as soon as one step could affect the next: when a step has started
# another process, or has sent this shell a signal (that step is then not reported, and runs again). The round writes
# the number of the next step to the file in/next, and the driver goes on from there.
#
# Arguments: the tests' folder, the number of steps, a step's limit in ticks, the command, the output limit in bytes,
# for how many ticks to go on starting steps, and how many written bytes end the round. A tick is a hundredth of a
# second, as in /proc/uptime.
tests=$1 count=$2 allowed=$3 command=$4 n=0 written=0

hand_over() { echo "$n" >"$tests/in/next"; exit 0; }

# Sets $time and $ticks. The 1 keeps a fraction such as 08 from being read as octal; only differences are used.
tick() { read -r time _ </proc/uptime; ticks=$((${time%.*} * 100 + 1${time#*.})); }

# Sets $process to the newest process id in the sandbox.
last_process() { read -r _ _ _ _ process </proc/loadavg; }

trap hand_over HUP INT QUIT ALRM TERM
# Leave everything to the driver unless `timeout` leads the process group and /proc gives what is expected of it.
{ kill -s 0 -- "-$PPID" && last_process && read -r time _ </proc/uptime; } 2>/dev/null || hand_over
case $process:$time in "$$":*.[0-9][0-9]) ;; *) hand_over ;; esac

ulimit -f $(($5 / 512 + 1))
tick
closing=$((ticks + $6))
while [ "$n" -lt "$count" ] && [ "$ticks" -lt "$closing" ]; do
  start=$time due=$((ticks + allowed)) own=$((process + 1)) out=$tests/out/$n
  $command <"$tests/in/$n" >"$out.out" 2>"$out.err"
  status=$?
  tick
  # A step that ended late counts as killed, as it would have been under a `timeout` of its own.
  [ "$ticks" -le "$due" ] || status=137
  echo "step $n $status $start $time" >&2
  n=$((n + 1))
  case $status in 124 | 137 | 153) exit 0 ;; esac
  # Go on only if the step was the only new process, wrote nothing to its standard error, and left room for more output.
  last_process
  if [ "$process" != "$own" ] || [ -s "$out.err" ]; then break; fi
  if ! count_writes || [ "$written" -ge "$7" ]; then break; fi
done
hand_over
