# shellcheck disable=SC2154,SC2034
# `attempt ARGUMENT...` runs a tool natively, and keeps only a success. After an error or a crash the image's own tool runs
# the same command, so no failure and no error message ever comes from a native tool.
# The launcher defines `run_fast` and `accept`, and sets $output, $subject and $reads_input.

rewind() { [ -z "$reads_input" ] || exec <"$scratch/in"; }

# The folder $samples is there only while a case is calibrated or the image is probed. The 1st, 4th, 16th... file is then
# compared with what emulation makes of it. A build system's probes are counted apart from the case's own files.
is_sampled() {
  [ -d "$samples" ] && [ -f "$result" ] || return 1
  [ ! -e "$samples/every" ] || { kind='file' && return; }
  [ -z "$only_preprocesses" ] || return 1
  case "$PWD $*" in *conftest* | *CMakeTmp* | *CMakeScratch* | *CompilerId* | *meson-private*) kind=probe ;; *) kind='file' ;; esac
  earlier=$(box cat "$samples/$tool.$kind" 2>/dev/null)
  printf . >>"$samples/$tool.$kind"
  case ${#earlier} in 0 | 3 | 15 | 63 | 255 | 1023) ;; *) return 1 ;; esac
}

compare_with_emulation() {
  box cp "$result" "$scratch/fast"
  rewind
  (emulate "$@") >"$scratch/out" 2>"$scratch/err"
  status=$?
  if [ "$status" = 0 ] && box cmp -s "$result" "$scratch/fast"; then verdict=same; else verdict=differs; fi
  printf '%s %s %s %s\n' "$verdict" "$tool" "$kind" "${subject##*/}" >>"$samples/results"
}

attempt() {
  # Such an output cannot be read back, or written twice.
  case $output in /dev/null) ;; /dev/* | /proc/*) emulate "$@" ;; *) [ ! -p "$output" ] || emulate "$@" ;; esac
  scratch=$(box mktemp -d /tmp/.native-XXXXXX 2>/dev/null) || emulate "$@"
  if [ "$output" = - ]; then result=$scratch/out; else result=$output; fi
  [ -z "$reads_input" ] || box cat >"$scratch/in" || exit
  # The two runs of a sample must agree on __TIME__.
  [ ! -d "$samples" ] || export SOURCE_DATE_EPOCH="${SOURCE_DATE_EPOCH:-$(box date +%s)}"
  rewind
  if ! { (run_fast "$@") && accept; } >"$scratch/out" 2>"$scratch/err"; then
    rewind
    box rm -rf "$scratch"
    emulate "$@"
  fi
  status=0
  if is_sampled "$@"; then compare_with_emulation "$@"; fi
  [ ! -s "$scratch/err" ] || box cat "$scratch/err" >&2
  [ ! -s "$scratch/out" ] || box cat "$scratch/out" || status=$?
  box rm -rf "$scratch"
  exit "$status"
}

output=- subject='' reads_input='' only_preprocesses='' previous=''
