# Goes before a case's build command, and puts a wrapper that adds flags in front of each compiler in PATH.
# It reads $patchcourt_flags, and $patchcourt_fill: "zero" or "pattern", for variables that are never given a value.
# A wrapper that is called leaves the file `used`. A build that names its compiler by path calls none.
patchcourt_wrappers=$PWD/../compilers
mkdir "$patchcourt_wrappers" || exit 1
(
  IFS=:
  for folder in $PATH; do
    for file in "$folder"/cc "$folder"/*gcc "$folder"/*gcc-[0-9]* "$folder"/*++ "$folder"/*++-[0-9]* "$folder"/clang "$folder"/clang-[0-9]*; do
      wrapper=$patchcourt_wrappers/${file##*/}
      if [ ! -x "$file" ] || [ -e "$wrapper" ]; then continue; fi
      # GCC has this from version 12.
      fill=-ftrivial-auto-var-init=${patchcourt_fill:?}
      "$file" "$fill" -E -x c /dev/null >/dev/null 2>&1 || fill=
      printf '#!/bin/sh\n: >"%s/used"\nexec "%s" "$@" -w %s %s\n' "$patchcourt_wrappers" "$file" "$fill" "${patchcourt_flags-}" >"$wrapper"
      chmod +x "$wrapper"
    done
  done
)
PATH=$patchcourt_wrappers:$PATH
