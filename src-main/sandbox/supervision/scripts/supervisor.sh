# The supervisor: a container's first process. It reads one order a line, and ends each answer with a line ".".
# Arguments: the status with which to exit on `expire`, and then the folders in memory. It needs measure.sh.
#
# It runs as the same user as the code under test, so it needs no capability to kill that code. Each runner makes sure
# that the code cannot trace it or open its pipes. Killing starts no process, so it works during a fork bomb.
# When the judge dies the input ends, the supervisor exits, and the kernel kills the rest of the container.
expired_status=$1
shift
exec 2>/dev/null

# Podman gives / no write permission, which root with no capability needs in a writable image.
# shellcheck disable=SC3067 # dash, bash and BusyBox all have -O.
[ ! -O / ] || chmod u+w /

# The kernel drops a signal to a first process that has no handler for it, even SIGKILL. So leave the shell no handler.
signal=1
while [ $signal -le 64 ]; do trap '' $signal; signal=$((signal + 1)); done
trap 'woken=1' CHLD

# `read` fails at the end of the input, but also when an orphan's exit interrupts it, perhaps in the middle of a line.
# So keep the part that was read, and take the input for ended only after three failures in a row with no such exit.
order='' ends=0
while [ $ends -lt 3 ]; do
  woken='' part=''
  if read -r part; then
    case $order$part in
      hello) echo . ;;
      kill) kill -9 -1 && echo found; echo . ;;
      resume) kill -CONT -1; echo . ;;
      measure) measure "$@"; echo . ;;
      counters) read_counters; echo . ;;
      sample) sample_cpu; echo . ;;
      count) count_processes; echo . ;;
      disk) measure_disk; echo . ;;
      'watch '*) watch_sibling "$order$part"; echo . ;;
      expire) exit "$expired_status" ;;
    esac
    order='' ends=0
  else
    order=$order$part
    if [ -n "$woken" ]; then ends=0; else ends=$((ends + 1)); fi
  fi
  # Makes the shell reap the orphans that have exited.
  jobs >/dev/null
done
