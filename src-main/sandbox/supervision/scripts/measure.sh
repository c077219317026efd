# The supervisor's functions for reading its container's cgroup, of version 2 or 1. cgroup.ts parses what they print.

cgroup=/sys/fs/cgroup watching=''

# watch_sibling "watch OWN_ID OTHER_ID": from now on, read the other container's cgroup. This container must see the
# machine's cgroups, of version 2. An engine puts its containers side by side, and names each cgroup after an id.
watch_sibling() {
  # shellcheck disable=SC2086 # Splits the order into its words.
  set -- $1
  while read -r line; do
    case $line in 0::*"$2"*)
      line=${line#0::}
      cgroup=/sys/fs/cgroup${line%%"$2"*}$3${line#*"$2"} watching=yes
      [ ! -r "$cgroup/cpu.stat" ] || echo found
    esac
  done </proc/self/cgroup
}

read_counters() {
  for file in cpu.stat memory.peak memory.current memory.events pids.events \
    cpuacct/cpuacct.usage memory/memory.max_usage_in_bytes memory/memory.oom_control pids/pids.events; do
    [ -r "$cgroup/$file" ] && while read -r line; do echo "$file $line"; done <"$cgroup/$file"
  done
}

# measure FOLDER...: the counters, and each folder's free blocks. The counters come first, as starting `stat` moves them.
# The code under test may be able to open the pipes of `stat`, so `stat` inherits none of the supervisor's.
measure() {
  read_counters
  set -f
  for blocks in $(exec </dev/null; stat -f -c %a "$@"); do echo "free-blocks $blocks"; done
}

# For a companion: the free blocks of the engine's disk, their size, and the KiB in IMAGE_VOLUMES_FOLDER of confinement.ts.
measure_disk() {
  { stat -f -c %a / && stat -f -c %S / && du -s -k /patchcourt-volumes; } </dev/null
}

count_processes() {
  for file in pids.current pids/pids.current; do
    [ -r "/sys/fs/cgroup/$file" ] && read -r line <"/sys/fs/cgroup/$file" && echo "$line"
  done
}

# What cpu-sample.ts reads. This starts no process, so it can run beside a test without disturbing it.
sample_cpu() {
  read -r line </proc/uptime && echo "uptime $line"
  read -r line </proc/stat && echo "$line"
  for file in cpu.stat cpuacct/cpuacct.usage; do
    [ -r "$cgroup/$file" ] && read -r line <"$cgroup/$file" && echo "$file $line"
  done
  for file in cpu.pressure cpu.stat; do
    [ -r "$cgroup/$file" ] && while read -r line; do echo "$line"; done <"$cgroup/$file"
  done
  # Another container's threads cannot be seen.
  [ -z "$watching" ] || return 0
  read -r line </proc/$$/schedstat && echo "supervisor $line"
  # Sampling uses the sandbox's own quota, so it stops once it has seen that there are many threads.
  seen=0 runnable=0
  set +f
  for thread in /proc/[0-9]*/task/[0-9]*; do
    case $thread in "/proc/$$/"*) continue ;; esac
    state='' line=''
    while read -r key state _ && [ "$key" != State: ]; do :; done <"$thread/status" || continue
    read -r line <"$thread/schedstat"
    echo "thread ${thread##*/} ${state:-X} $line"
    [ "$state" != R ] || runnable=$((runnable + 1))
    if [ $((seen += 1)) -ge 512 ] || [ $runnable -ge 32 ]; then break; fi
  done
}
