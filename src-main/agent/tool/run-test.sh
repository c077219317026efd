# A tool's run_test: runs one public test, or all of them. It carries out the orders of test-service.ts, which
# test_relay.py brings, so it needs no knowledge of any kind of test.
# Arguments: the folder of runs, the pipe of requests, the source folder, and the test's id, if any.
run=$(mktemp -d "$1/XXXXXXXX") && mkfifo "$run/orders" "$run/replies" && ln -s "$3" "$run/src" || exit 255
printf %s "${4-}" >"$run/test"
exec 3<>"$run/orders" 4<>"$run/replies"
echo "${run##*/}" >"$2"

# The agent's own modules must not take the place of the program's.
PYTHONPATH=${PYTHONPATH#"$PATCHCOURT_MODULES"}
PYTHONPATH=${PYTHONPATH#:}
[ -n "$PYTHONPATH" ] || unset PYTHONPATH

while read -r order <&3 && [ "$order" = run ]; do
  sh "$run/script" <"$run/stdin" >"$run/stdout" 2>"$run/stderr" 3>&- 4>&-
  echo $? >&4
done
cat "$run/stderr" >&2
cat "$run/stdout"
exit "${order:-255}"
