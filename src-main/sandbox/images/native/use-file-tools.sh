# Puts native copies of tar, find and the like first in PATH, for the judge's own work with files. Only an image with native
# compilers has them. A script must go back to $patchcourt_path before it starts a case's or an entry's code.
# shellcheck disable=SC2034
patchcourt_path=$PATH PATH=/.patchcourt-native/file-tools:$PATH
