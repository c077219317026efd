# Prints a summary of the sandbox's files, which changes if a program leaves a file behind. $1 is the working folder.
# The driver makes tests/ itself, so that folder must not count as a change.
mkdir -p "$1/tests"
ls -A "$1" /dev/shm
for folder in "$1/src" "${TMPDIR:-/tmp}"; do tar -c -f - -C "$folder" . | cksum; done
