# Starts an agent. Arguments: its folder, the folder of the judge's tools, what to add to the end of PATH, and then its
# entrypoint.
cd "$1" || exit
export PATH="$2/bin:$PATH$3"
export PYTHONPATH="$PATCHCOURT_MODULES${PYTHONPATH:+:$PYTHONPATH}"
shift 3
exec "$@" </dev/null 2>&1
