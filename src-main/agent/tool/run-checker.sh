# Calls the case's checker on the output that is the standard input. It needs limit.sh.
# Arguments: the checker's folder, the checker, its limit in seconds, the input, the expected output, and a free path.
cat >"$6" && cd "$1" || exit 126
if command -v timeout >/dev/null; then limit "$3" "./$2" "$4" "$5" "$6" </dev/null; fi
exec "./$2" "$4" "$5" "$6" </dev/null
