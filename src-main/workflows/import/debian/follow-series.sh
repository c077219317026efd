# Brings the source in line with a patch series that a team has changed. `old` is IMPORTED_PATCHES in series.ts.
# This becomes part of an imported case's build command, so a change to any line but a comment changes that case's version.
# shellcheck disable=SC1007,SC2046 # Empty values are meant, and a series' names hold no spaces.
old=.pc/.imported new=debian/patches undo= undone=
names() { [ ! -f "$1/series" ] || sed 's/^#.*//; s/[[:space:]]#.*//' "$1/series" | awk 'NF { print $1 }'; }
put() { file=$1; shift; patch -p1 -F0 -E -f -s -r - -i "$file" "$@"; }
take() { put "$1" -R --dry-run >/dev/null 2>&1 && put "$1" -R --no-backup-if-mismatch; }
set -- $(names $new)
for name in $(names $old); do
  if [ -z "$undo" ] && [ "$name" = "${1-}" ] && cmp -s "$old/$name" "$new/$name"; then shift; else undo="$name $undo"; fi
done
if [ -n "$undo$*" ]; then
  for name in $(printf '%s\n' "$@" | tac); do if take "$new/$name"; then undone="$undone $name "; fi; done
  for name in $undo; do
    case $undone in *" $name "*) ;; *) take "$old/$name" || echo "$name cannot be taken off." ;; esac
    rm -rf ".pc/$name"
  done
  for name; do echo "Applying $name"; put "$new/$name" -b -B ".pc/$name/" || exit 1; done
  names $new >.pc/applied-patches
fi
