# shellcheck disable=SC3013
# Puts a launcher in the place of each tool whose native twin passes probe.sh, in a copy of the case's image.
# Arguments: the folder that collect.sh filled, the folder of samples, and the names of the judge's file tools.
# If it fails, its last line says why.
root=$1 samples=$2 file_tools=$3
driver=$(cat "$root/driver")
export LC_ALL=C
mkdir "$root/own" "$root/work" "$samples" && cd "$root/work" && : >"$samples/every" && : >"$root/notes" || exit

note() { echo "$*" >>"$root/notes"; }
fast() {
  program=$root/fast/$1
  shift
  "$root/ld.so" --inhibit-cache --library-path "$root/lib" "$program" "$@"
}
folder_of() { if [ -e "/usr/bin/$1" ]; then echo /usr/bin; else echo /bin; fi; }
# The upstream version, without the distribution's revision in brackets.
version_of() {
  case $tool in cc1*) set -- "$@" -quiet -version -o /dev/null ;; *) set -- "$@" --version ;; esac
  "$@" </dev/null 2>&1 | head -n 1 | sed 's/([^)]*)//g' | grep -oE '[0-9]+(\.[0-9]+)+' | head -n 1
}

# Writes the launcher of $tool at $path. Arguments: its kind, and further lines for its head.
write_launcher() {
  kind=$1
  shift
  {
    printf '%s\n' "#!$root/busybox sh" "root=$root samples=$samples tool=$tool" "$@"
    cat "$root/set-up/$kind"
  } >"$path" && chmod 755 "$path"
}

# replace TOOL PATH PROBE: on failure the image's own tool is back in its place, and $why is set.
replace() {
  tool=$1 path=$(readlink -f "$2") why=''
  [ -f "$path" ] || return
  own=$(version_of "$path") native=$(version_of fast "$tool")
  if [ -z "$own" ] || [ "$own" != "$native" ]; then
    why="The image's $tool has version ${own:-unknown}, and the native one ${native:-does not run}."
    return 1
  fi
  mv "$path" "$root/own/$tool" || exit
  "$3" >"$root/work/log" 2>&1 && return
  why=${why:-"The native $tool does not give what the image's own gives on the probe."}
  mv "$root/own/$tool" "$path" || exit
  return 1
}

replace_or_note() { replace "$@" || { rm "$root/fast/$1" && { [ -z "$why" ] || note "$why"; }; }; }

replace cc1 "$("$driver" -print-prog-name=cc1)" probe_compiler || {
  echo "${why:-The image has no C compiler.}"
  exit 1
}
replace_or_note cc1plus "$("$driver" -print-prog-name=cc1plus)" probe_compiler
replace_or_note as /usr/bin/as probe_assembler
replace_or_note ld /usr/bin/ld.bfd probe_linker
for compressor in gzip bzip2 xz zstd; do
  folder=$(folder_of "$compressor")
  replace_or_note "$compressor" "$folder/$compressor" probe_compressor
  # Its other names, for `emulate`.
  for link in "$folder"/*; do
    if [ -L "$link" ] && [ "$link" -ef "$path" ] && [ -f "$root/own/$compressor" ]; then
      ln -s "$compressor" "$root/own/${link##*/}" 2>/dev/null
    fi
  done
done
replace_or_note dpkg-deb /usr/bin/dpkg-deb probe_packer
replace_or_note ccache /usr/bin/ccache probe_cache

# These replace nothing, so a build keeps the image's own. use-file-tools.sh puts them in the judge's PATH.
mkdir "$root/file-tools" || exit
for tool in $file_tools; do
  path=$root/file-tools/$tool original=$(folder_of "$tool")/$tool
  own=$(version_of "$original")
  if [ -n "$own" ] && [ "$own" = "$(version_of fast "$tool")" ]; then
    ln -s "$original" "$root/own/$tool" && write_launcher stream || exit
  else
    rm "$root/fast/$tool"
  fi
done

cd / && rm -r "$root/work" "$root/set-up" "$samples"
# Nothing that searches the image, as configure may, can list the native programs and libraries.
chmod -R a+rX "$root" && chmod 711 "$root" "$root/own" "$root/fast" "$root/lib" "$root/file-tools"
