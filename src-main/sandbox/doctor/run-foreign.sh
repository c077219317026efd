# Writes a foreign program to a file and runs it. Arguments: the program as a printf format, and its own argument.
# shellcheck disable=SC2059 # The format holds the program's bytes as octal escapes.
printf "$1" >/tmp/foreign && chmod +x /tmp/foreign || exit
# With this variable, QEMU prints its version in place of running the program.
QEMU_VERSION=1 /tmp/foreign "$2"
/tmp/foreign "$2"
