# Starts one command in a pod. It needs newline.sh.
# The command comes as the first line of the input, because an exec's URL is short and goes into the cluster's audit log.
# shellcheck disable=SC3045 # dash, bash and BusyBox all have these options.
{ ulimit -c 0; ulimit -n 4096 2>/dev/null; }
# The judge starts the command's clock when it reads this empty line, so that the cluster's delays do not count.
echo
IFS= read -r patchcourt_line && eval "$patchcourt_line"
