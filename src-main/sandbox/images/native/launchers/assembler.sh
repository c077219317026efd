# shellcheck disable=SC2034
# For as, when the compiler's driver calls it. The output is then followed by one input, or under -pipe by none.
for argument; do
  [ "$previous" != -o ] || output=$argument
  previous=$argument
  case $argument in - | -- | @* | -v | -version | --version | --*help | --statistics | *=native) emulate "$@" ;; esac
done
[ -n "$COLLECT_GCC_OPTIONS" ] && [ "$output" != - ] || emulate "$@"
if [ "$previous" = "$output" ]; then
  case $COLLECT_GCC_OPTIONS in *"'-pipe'"*) reads_input=yes ;; *) emulate "$@" ;; esac
else
  [ -f "$previous" ] || emulate "$@"
fi
subject=$output

run_fast() { natively "$@"; }
accept() { :; }

attempt "$@"
