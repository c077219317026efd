# Starts a pod's supervisor. $0 is the supervisor's script, and the arguments are the supervisor's.
#
# In a pod, an exec always has the user and group of the first process. So the supervisor runs from a copy of sh that
# may be executed but not read: the kernel then denies even that user its memory and its pipes.
set -e
folder=$(mktemp -d /tmp/.patchcourt.XXXXXX)
cp "$(command -v sh)" "$folder/sh"
chmod 100 "$folder/sh"
# shellcheck disable=SC3045 # dash, bash and BusyBox all have these options.
{ ulimit -c 0; ulimit -n 4096 || true; }
exec "$folder/sh" -c "rm -rf $folder; $0" supervisor "$@"
