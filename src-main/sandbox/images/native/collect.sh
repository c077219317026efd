# Gathers the native tools and their libraries, in an image of the engine's own architecture.
# Arguments: the folder to fill, the target's triplet, GCC's major version, and the names of the judge's file tools.
set -e
root=$1 driver=$2-gcc-$3
mkdir -p "$root/fast" "$root/lib"
take() {
  cp -L "$2" "$root/fast/$1"
  ldd "$2" | while read -r name arrow path _; do
    if [ "$arrow" = '=>' ]; then cp -L "$path" "$root/lib/${name##*/}"; elif [ -f "$name" ]; then cp -L "$name" "$root/ld.so"; fi
  done
}
for tool in cc1 cc1plus; do take "$tool" "$("$driver" -print-prog-name="$tool")"; done
take liblto_plugin.so "$("$driver" -print-file-name=liblto_plugin.so)"
take as "/usr/bin/$2-as"
take ld "/usr/bin/$2-ld.bfd"
for tool in gzip bzip2 xz zstd dpkg-deb ccache $4; do take "$tool" "$(command -v "$tool")"; done
cp -L "$(command -v busybox)" "$root/busybox"
echo "$driver" >"$root/driver"
