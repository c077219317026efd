# Starts the resident shell. $0 is the text of resident-loop.sh, and $1 a path at which to put a copy of sh.
#
# The resident shell runs as the same user as the code under test. So it runs from a copy of sh that may be executed
# but not read: the kernel then denies that user its memory and its pipes.
# When memory runs out, the kernel should kill this shell and its children, and not the supervisor.
echo 1000 >/proc/self/oom_score_adj
set -- "$(command -v sh)" "$1"
(umask 677; exec cp "$1" "$2") && exec "$2" -c "$0" sh "$1" "$2"
