# Wraps one script that the engine starts as an exec of its own.
# $0 is the script. Arguments: the end mark as a printf format; whether to kill every other process afterwards (yes or
# no); whether to read the input to its end (yes or no); and then the script's own arguments.
# The variables have a prefix so that they replace none that the script would inherit.
patchcourt_mark=$1 patchcourt_kills=$2 patchcourt_drains=$3
shift 3
# This shell holds the pipes open whatever the script does with them.
exec 3>&2 2>/dev/null
# When memory runs out, the kernel should kill the script's processes and not the supervisor.
echo 1000 >/proc/self/oom_score_adj
# The greeting of own-shell.ts. After it, no status can be mistaken for the engine's failure to start this shell.
printf '\376'
(exec sh -c "$0" sh "$@" 2>&3 3>&-)
status=$?
# The engine would wait for any process that the script left behind.
[ "$patchcourt_kills" = no ] || kill -9 -1

# Write the mark on both streams. The script may have left a pipe non-blocking, so a write can fail and is tried again.
tries=0
for pipe in 1 3; do
  # shellcheck disable=SC2059 # The mark is a format: it holds an octal escape.
  until printf "$patchcourt_mark" >&$pipe; do [ $((tries += 1)) -lt 100000 ] || exit $status; done
done
[ "$patchcourt_drains" = no ] || cat >/dev/null

# Engines drop output that is still unread soon after an exit. So stop here; the judge resumes this shell when it has
# seen both marks. The script can read the mark and forge it, so the mark decides nothing else.
kill -s STOP $$
exit $status
