# Extracts the source tree from the standard input. It needs use-file-tools.sh and unpack.sh.
# Arguments: the working folder, the tools that the image must have, and the status with which to exit if one is missing.
# The tools are checked before any entry's code runs, so that no team is blamed for an image that lacks one.
for tool in $2; do command -v "$tool" >/dev/null || exit "$3"; done
unpack "$1/src" || exit 1
# build.sh may follow in the same shell, with the remaining arguments.
shift 3
# shellcheck disable=SC2154
PATH=$patchcourt_path
