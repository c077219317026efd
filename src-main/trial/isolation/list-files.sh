# list_files ROOT WORK FOLDER...: describes all that is in the sandbox's writable folders. listing.ts parses the output.
# WORK and the other folders are relative to ROOT. Fails if anything could not be read.
#
# Each entry gets a record "//MODE LINKS SIZE|MODIFIED|CHANGED|PATH//". No path holds "//", so no name can forge one.
# Each file also gets a checksum, because a write through a memory map can leave its times as they were.
# The driver's own files are left out, but not an input that a test has rewritten: inputs arrive with a time long ago.
list_files() {
  cd "$1" || return 1
  shift
  export LC_ALL=C TZ=UTC0
  if command -v cksum >/dev/null; then checksum='cksum'; else checksum='md5sum'; fi
  # macOS has BSD's stat.
  if [ -d /System/Library ]; then option=-f format='//%Xp %l %z|%Fm|%Fc|%N//'; else option=-c format='//%f %h %s|%y|%z|%n//'; fi
  find "$@" -type f \( -path "$1/tests/in/[0-9]*" -mtime +1 -o -path "$1/tests/out/[0-9]*" -o -path "$1/tests/in/next" \) \
    -o -exec stat "$option" "$format" {} + -type f -exec "$checksum" {} +
}
