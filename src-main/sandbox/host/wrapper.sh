# Wraps one script on the host runner. $0 is the script. Arguments: the name and the value of the variable that marks
# the script's processes, and then the script's own arguments. The script's status is written to descriptor 3.

# Descriptor 3 ends when the judge does, and this watcher then kills the process group.
{ read -r _ <&3; kill -9 0; } >/dev/null 2>&1 &
exec 4>&1 5>&2 2>/dev/null
patchcourt_variable=$1 patchcourt_value=$2
shift 2
# Node's pipes are sockets, which cannot be opened as /dev/stdout, so each stream goes through a real pipe and `cat`.
# Only the script is marked, so the two `cat` processes outlive it and pass on the last of its output.
{
  {
    (export "$patchcourt_variable=$patchcourt_value"; exec sh -c "$0" sh "$@" 2>&6 3>&- 4>&- 5>&- 6>&-)
    echo $? >&3
  } | cat >&4
} 6>&1 | cat >&5
