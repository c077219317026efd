# Prints an image's architecture, its PATH, and the supervisor's pipe if code can see it, each on a line.
# The image's lists of users and of groups follow, each after a zero byte.
uname -m
echo "$PATH"
readlink /proc/1/fd/1
for file in passwd group; do printf '\000'; cat "/etc/$file"; done
