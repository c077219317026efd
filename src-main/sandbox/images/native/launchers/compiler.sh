# shellcheck disable=SC2154,SC2034
# For cc1 and cc1plus. The head also sets:
#   $includes        the image's header folders that the cross compiler does not search, as options
#   $ident           a sed command that turns the cross compiler's .ident into the image's
#   $unproven_flags  flags with which the probe gave other code
#   $unproven_code   a symbol, if the probe gave other code only for functions that use it

# These folders would come after $includes, and not before.
[ -z "$C_INCLUDE_PATH$CPLUS_INCLUDE_PATH" ] || emulate "$@"
for argument; do
  case $previous in
    -o) output=$argument previous='' && continue ;;
    -dumpbase) subject=$argument ;;
    # Any but the default, as for -m32, has other headers.
    -imultilib) [ "$argument" = . ] || emulate "$@" ;;
  esac
  previous=$argument
  case $argument in
    # Input that cannot be read twice, and options that are hidden in a file.
    - | /dev/* | /proc/* | @*) emulate "$@" ;;
    # The compiler describes itself.
    -v | -version | --version | --help* | --target-help | -fverbose-asm | -fdump-* | -f*-report*) emulate "$@" ;;
    # What depends on the machine that runs the compiler, or on the very program.
    -fplugin* | -flto* | *=native | --output-pch* | -Winvalid-pch | -fpch-* | -fmodule*) emulate "$@" ;;
    # What holds a time stamp.
    -fprofile-* | -ftest-coverage | -fcompare-debug*) emulate "$@" ;;
    # Other system headers than the probe's.
    -isysroot* | --sysroot* | -iprefix* | -iwithprefix* | -nostdinc++ | -I-) emulate "$@" ;;
    -nostdinc) includes='' ;;
    -E) only_preprocesses=yes ;;
    -*) for flag in $unproven_flags; do case $argument in "$flag"*) emulate "$@" ;; esac done ;;
    *) [ ! -p "$argument" ] || emulate "$@" ;;
  esac
done

# shellcheck disable=SC2086
run_fast() { natively "$@" $includes -Winvalid-pch; }

accept() {
  # Only the image's own compiler can use a precompiled header. The native one would read the plain header in its place.
  [ ! -s "$scratch/err" ] || ! box grep -qF .gch "$scratch/err" || return 1
  [ -z "$only_preprocesses" ] && [ -f "$result" ] || return 0
  [ -z "$unproven_code" ] || ! box grep -qF "$unproven_code" "$result" || return 1
  [ -z "$ident" ] || { box sed "$ident" "$result" >"$scratch/mended" && box cat "$scratch/mended" >"$result"; }
}

attempt "$@"
