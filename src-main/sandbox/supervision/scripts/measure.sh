# The supervisor's functions for reading its container's cgroup, of version 2 or 1. cgroup.ts parses what they print.

read_counters() {
  for file in cpu.stat memory.peak memory.events pids.events \
    cpuacct/cpuacct.usage memory/memory.max_usage_in_bytes memory/memory.oom_control pids/pids.events; do
    [ -r "/sys/fs/cgroup/$file" ] && while read -r line; do echo "$file $line"; done <"/sys/fs/cgroup/$file"
  done
}

# measure FOLDER...: the counters, and each folder's free blocks. The counters come first, as starting `stat` moves them.
# The code under test may be able to open the pipes of `stat`, so `stat` inherits none of the supervisor's.
measure() {
  read_counters
  set -f
  for blocks in $(exec </dev/null; stat -f -c %a "$@"); do echo "free-blocks $blocks"; done
}

count_processes() {
  for file in pids.current pids/pids.current; do
    [ -r "/sys/fs/cgroup/$file" ] && read -r line <"/sys/fs/cgroup/$file" && echo "$line"
  done
}
