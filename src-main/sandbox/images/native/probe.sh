# shellcheck disable=SC2154,SC2034
# The probes of install.sh. Each writes the launcher of $tool, and succeeds if the native tool gives the same bytes as the
# image's own.

# Runs the driver. It succeeds if the launcher of $tool compared its two tools, and they agreed.
agree() {
  : >"$samples/results"
  "$driver" "$@" && grep -q "^same $tool " "$samples/results" && ! grep -q "^differs $tool " "$samples/results"
}

header_folders() { "$@" -E -v -imultiarch "$multiarch" /dev/null -o /dev/null 2>&1 | sed -n '/^#include </,/^End/s/^ //p'; }
ident_of() { "$@" -quiet /dev/null -o - | sed -n 's/^.\.ident.//p'; }

write_compiler() {
  write_launcher compiler "includes='$includes' ident='$ident'" \
    "unproven_flags='$unproven_flags' unproven_code='$unproven_code'"
}

# Two revisions of one GCC may differ in one feature alone. Debian 12's cross compiler for aarch64, for one, lacks a fix to
# the stack protector. Only what uses such a feature is then emulated. What the C probe finds holds for C++ too.
probe_features() {
  if ! agree -S -O2 -fstack-protector-strong "$source"; then
    unproven_code=__stack_chk_
    note 'A file with a function that the stack protector guards is emulated, since the probe gave other code for it.'
  fi
  for flag in -fstack-clash-protection -fsanitize=address; do
    agree -S -O2 "$flag" "$source" && continue
    unproven_flags="$unproven_flags ${flag%=*}"
    note "A file that is compiled with ${flag%=*} is emulated, since the probe gave other code for it."
  done
}

probe_compiler() {
  if [ "$tool" = cc1 ]; then source=$root/set-up/probe.c; else source=$root/set-up/probe.cc; fi
  multiarch=$("$driver" -print-multiarch)
  header_folders "$root/own/$tool" >own-folders
  includes=$(header_folders fast "$tool" | grep -vxFf - own-folders | sed 's/^/-isystem /' | tr '\n' ' ')
  # shellcheck disable=SC2086
  if ! header_folders fast "$tool" $includes | cmp -s - own-folders; then
    why="The native $tool would search other folders for headers."
    return 1
  fi
  own=$(ident_of "$root/own/$tool") native=$(ident_of fast "$tool") ident=''
  [ "$own" = "$native" ] || ident="s|^\(.\.ident.\)$native\$|\1$own|"
  write_compiler
  agree -E -P -dD -O2 "$source" -o probe.i && agree -S -O2 -g -fPIC -D_FORTIFY_SOURCE=2 "$source" || return
  [ "$tool" = cc1 ] || return 0
  cp probe.s optimized.s && agree -S -O0 "$source" && probe_features && write_compiler
}

probe_assembler() { write_launcher assembler && agree -c optimized.s; }

probe_linker() {
  write_launcher linker && "$driver" -c optimized.s && agree optimized.o -lm && agree -shared optimized.o -lm
}

probe_compressor() {
  write_launcher stream
  cat optimized.s optimized.o >plain
  for level in -1 -6 -9; do
    "$root/own/$tool" "$level" <plain >expected && "$path" "$level" <plain | cmp -s - expected || return
  done
  "$path" -d <expected | cmp -s - plain
}

probe_packer() {
  write_launcher stream
  mkdir -p package/DEBIAN && cp optimized.s package
  printf '%s\n' 'Package: probe' 'Version: 1' 'Architecture: all' 'Maintainer: none' 'Description: none' >package/DEBIAN/control
  SOURCE_DATE_EPOCH=1 "$root/own/$tool" --build package own.deb && SOURCE_DATE_EPOCH=1 "$path" --build package native.deb &&
    cmp -s own.deb native.deb
}

# The second run takes its object from the cache.
probe_cache() {
  write_launcher stream
  echo 'int one(void) { return 1; }' >small.c
  for object in missed.o found.o; do CCACHE_DIR=$root/work/cache "$path" "$driver" -c small.c -o "$object" || return; done
  cmp -s missed.o found.o
}
