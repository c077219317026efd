# Writes the artifacts to the standard output as tar. Arguments: the working folder, and then tests for `find`.
# A link counts only if it leads to a file inside the working folder: a link to /bin/true is no artifact.
# BusyBox's tar cannot read a list of names, hence xargs. It may run tar several times; the judge reads all the archives.
cd "$1" || exit 1
shift
find . \( "$@" \) \( -type f -print0 -o -type l -exec sh -c '
  for link; do
    [ -f "$link" ] && case $(readlink -f "$link") in "$(pwd -P)"/*) printf "%s\0" "$link" ;; esac
  done; true' sh {} + \) | xargs -0 -r tar -c -h -f -
