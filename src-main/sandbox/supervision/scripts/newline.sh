# `quote` in one-line.ts writes each line break as this variable, so that a whole command fits on one line.
# shellcheck disable=SC2034 # Used by the lines that are given to `eval`.
patchcourt_newline='
'
