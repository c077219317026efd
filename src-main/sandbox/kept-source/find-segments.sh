# Succeeds if the sandbox has kept segments. Arguments: the folder of the segments, and the tools that the image must have.
for tool in $2; do command -v "$tool" >/dev/null || exit 1; done
[ -r "$1/0" ]
