# Lists the files before the first test. It needs list-files.sh, and takes the arguments of `list_files`.
# The driver's folder is made now, so that making it later does not look like a test's change.
tests=$1/$2/tests
if [ -e "$tests" ] || [ -L "$tests" ]; then rm -rf "$tests" || { chmod -R u+rwx "$tests" && rm -rf "$tests"; }; fi
mkdir "$tests" && list_files "$@"
