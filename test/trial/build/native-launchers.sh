# Prints, for each command, its status and the native tools whose output was kept, each compared with emulation.
samples=$1
: >"$samples/every"
mkdir /tmp/work && cd /tmp/work || exit
echo 'int main(void) { return (char)-1 == 3; }' >a.c
try() {
  name=$1
  shift
  : >"$samples/results"
  "$@" >log 2>&1
  line="$name: $?"
  while read -r verdict tool _; do line="$line $verdict $tool"; done <"$samples/results"
  echo "$line"
}
try plain gcc -pipe -g a.c
try plugin gcc -S -fplugin="$2/fast/liblto_plugin.so" a.c
try lto gcc -S -flto -ffat-lto-objects a.c
as -o a.o a.s
try 'link of a fat LTO object' gcc -r -nostdlib a.o -o b.o
try 'this processor' gcc -S -march=native a.c
# The native compiler has no tables of character sets.
try 'failure of the native compiler alone' gcc -S -fexec-charset=IBM1047 a.c
try error gcc -S -Dmain=1 a.c
echo "errors printed: $(grep -c error: log)"
try preload env LD_PRELOAD=libm.so.6 gcc -E a.c
try 'output to a device' gcc -S -o /dev/stdout a.c
echo "has code: $(grep -c '^main:' log)"
echo 'int precompiled;' >p.h && gcc p.h && : >p.h
try 'precompiled header' gcc -S -include p.h a.c
echo "has its code: $(grep -c '^precompiled:' a.s)"
ln -s /usr/bin/ccache gcc
echo "a link to ccache runs: $(CCACHE_DIR=/tmp/cache ./gcc --version | grep -c '^gcc ')"
describe() {
  find . -type f -exec stat -c '%f %s %y %n' {} + -exec cksum {} +
  du -s -k . && df -P -k . | cat
  tar -c -f - . | dd 2>/dev/null | cksum
}
[ "$(describe)" = "$(PATH=$2/file-tools describe)" ]
echo "file tools agree: $?"
echo "listed: $(find "$2" -mindepth 1 2>/dev/null | wc -l)"
echo "left in /tmp: $(find /tmp -name '.native*' | wc -l)"
