# Puts the folders back as they were built, and lists them. It needs unpack.sh and list-files.sh.
# Errors are ignored: the judge goes only by the listing.
#
# Arguments: the method (remove or replace), and then those of `list_files`.
# Standard input: two framed streams. The first is the paths to remove, or the saved copy that replaces everything.
# The second is pairs of a folder's time and its path. Each item of a list ends with a zero byte.
method=$1
shift
cd "$1" || exit 1
export TZ=UTC0

empty() {
  shift
  # A test may have taken away the right to enter or change a folder.
  find "$@" -type d ! -perm -700 -exec chmod u+rwx {} \;
  find "$@" -mindepth 1 -maxdepth 1 -exec rm -rf {} +
}

if [ "$method" = remove ]; then
  unframe | xargs -0 rm -rf
else
  # A folder that cannot be read hides those inside it from the first pass.
  empty "$@" || empty "$@"
  unframe | { tar -x -p -o -f -; cat >/dev/null; }
fi
# BusyBox's touch takes only whole seconds.
# shellcheck disable=SC2016 # The inner shell expands these.
unframe | xargs -0 -n 100 sh -c 'while [ $# -gt 1 ]; do touch -c -m -d "$1" "$2" || touch -c -d "${1%.*}" "$2"; shift 2; done; true' sh
list_files "$@"
