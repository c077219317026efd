# shellcheck disable=SC2154,SC2034
# For ld.bfd. Only a linker that is built for its own machine looks for libraries in LD_RUN_PATH.
[ -z "$LD_RUN_PATH" ] || emulate "$@"
output=a.out
for argument; do
  case $previous in
    -o) output=$argument previous='' && continue ;;
    -plugin | --plugin) [ "${argument##*/}" = liblto_plugin.so ] || emulate "$@" ;;
  esac
  previous=$argument
  case $argument in
    - | /dev/* | /proc/* | @* | -plugin=* | --plugin=* | -o?* | --output* | --sysroot*) emulate "$@" ;;
    -v | -V | -*version | -*verbose* | -*help | --stats) emulate "$@" ;;
  esac
done
subject=$output

# The driver always names the plugin for link-time optimization. The native plugin is given no program to optimize with,
# so a link that needs one fails, and is then emulated.
run_fast() {
  for argument; do
    shift
    case $argument in
      */liblto_plugin.so) argument=$root/fast/liblto_plugin.so ;;
      -plugin-opt=*/lto-wrapper) argument=-plugin-opt=$root/no-optimizer ;;
    esac
    set -- "$@" "$argument"
  done
  natively "$@"
}

# A warning may be about a library that only the image's own linker finds.
accept() { [ ! -s "$scratch/err" ]; }

attempt "$@"
