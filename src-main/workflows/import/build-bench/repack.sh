# Packs each unpacked tarball again if a patch changed it. An unchanged tarball is left alone, since a spec may check its
# signature.
# This becomes part of an imported case's build command, so a change to any line but a comment changes that case's version.
# shellcheck disable=SC2154,SC2012 # rpmBuild sets $input; tar takes the names one to a line.
programs() { (cd "$1" && find . -type f -perm /111); }
for folder in "$input"/*.unpacked; do
  [ -d "$folder" ] || continue
  tarball=${folder%.unpacked} fresh=$(mktemp -d)
  tar -xf "$tarball" -C "$fresh" || exit 1
  # diff sees no modes. Only a new executable bit counts, since a mere copy of the case may lose those bits.
  programs "$fresh" >"$fresh.programs"
  if ! diff -r --no-dereference -x .git "$fresh" "$folder" >/dev/null ||
    programs "$folder" | LC_ALL=C grep -qvxFf "$fresh.programs"; then
    (cd "$folder" && ls -A | tar -caf "$tarball" -T -) || exit 1
  fi
  rm -rf "$fresh" "$fresh.programs"
done
