# Makes $1/bin, with a link to ccache under the name of each compiler in PATH, and $1/data for the cache itself.
# build.sh puts $1/bin first in PATH. A build that resets PATH, or names its compiler by path, runs without the cache.
ccache=$(command -v ccache) && mkdir "$1/bin" "$1/data" || exit 1
IFS=:
for folder in $PATH; do
  for file in "$folder"/cc "$folder"/*gcc "$folder"/*gcc-[0-9]* "$folder"/*++ "$folder"/*++-[0-9]* "$folder"/clang "$folder"/clang-[0-9]*; do
    if [ -x "$file" ] && [ ! -L "$1/bin/${file##*/}" ]; then ln -s "$ccache" "$1/bin/${file##*/}" || exit 1; fi
  done
done
