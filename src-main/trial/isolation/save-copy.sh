# Writes the folders to the standard output as tar. It takes the arguments of `list_files`.
# GNU tar keeps fractions of a second only in the POSIX format. BusyBox's has no such option.
cd "$1" || exit 1
shift
tar -c --format=posix -f - "$@" 2>/dev/null || tar -c -f - "$@"
