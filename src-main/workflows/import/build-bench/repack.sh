# Packs each unpacked tarball again if a patch changed it. An unchanged tarball is left alone, since a spec may check its
# signature.
# This becomes part of an imported case's build command, so a change to any line but a comment changes that case's version.
# shellcheck disable=SC2154,SC2012 # rpmBuild sets $input; tar takes the names one to a line.
for folder in "$input"/*.unpacked; do
  [ -d "$folder" ] || continue
  tarball=${folder%.unpacked} fresh=$(mktemp -d)
  tar -xf "$tarball" -C "$fresh" || exit 1
  diff -r --no-dereference -x .git "$fresh" "$folder" >/dev/null || (cd "$folder" && ls -A | tar -caf "$tarball" -T -) || exit 1
  rm -rf "$fresh"
done
