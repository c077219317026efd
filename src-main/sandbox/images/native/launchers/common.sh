# shellcheck disable=SC2154,SC3038
# A launcher stands in the place of one tool, and runs either the native program or the image's own. install.sh writes its
# head, which sets $root, $samples and $tool. BusyBox runs it natively.
box() { "$root/busybox" "$@"; }
# xzcat, or a link to ccache, acts by the name that it is called by. An emulator that is registered without the flag P takes
# that name from the path, and not from `exec -a`.
emulate() {
  if [ "$tool" = ccache ] && [ "${name#ccache}" = "$name" ]; then exec "$root/own/ccache" "$name" "$@"; fi
  [ ! -L "$root/own/$name" ] || exec "$root/own/$name" "$@"
  exec -a "$name" "$root/own/$tool" "$@"
}
natively() { exec "$root/ld.so" --inhibit-cache --library-path "$root/lib" --argv0 "$name" "$root/fast/$tool" "$@"; }

# Tools print the name by which they were called, and only the linker is called by its path.
if [ "$tool" = ld ]; then name=$0; else name=${0##*/}; fi
# A native program cannot load the target's libraries, such as fakeroot's.
[ -z "$LD_PRELOAD$LD_AUDIT$LD_LIBRARY_PATH" ] || emulate "$@"
