# Writes the compiler cache in $1 to the standard output as tar. Fails if it holds no result, whose names end with R.
cd "$1" && [ -n "$(find data -type f -name '*R')" ] && tar -c -f - bin data
