# Runs a case's build command. Arguments: the working folder, and the command.
# The dot tells the judge that the source is in place. No code of the entry has run yet, so none can forge it.
printf .
[ -z "$PATCHCOURT_COMPILERS" ] || PATH=$PATCHCOURT_COMPILERS:$PATH
cd "$1/src" && exec sh -c "$2" </dev/null 2>&1
