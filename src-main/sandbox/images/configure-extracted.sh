# A hook for mmdebstrap that installs the packages of an image for another architecture. $1 is the image's root.
#
# Most of an emulated installation is spent decompressing. So this machine's own dpkg-deb unpacks the packages, and this
# script records them as unpacked. Only their configuration, by the image's dpkg and the packages' scripts, is emulated.
set -eu
root=$1 database=$1/var/lib/dpkg
mkdir -p "$database/info" "$database/updates" "$database/alternatives"
echo 1 >"$database/info/format"
for deb in "$root"/var/cache/apt/archives/*.deb; do
  control=$root/tmp/control
  dpkg-deb --control "$deb" "$control"
  name=$(sed -n 's/^Package: //p' "$control/control")
  if grep -q '^Multi-Arch: same' "$control/control"; then name=$name:$(sed -n 's/^Architecture: //p' "$control/control"); fi
  { grep . "$control/control"; printf 'Status: install ok unpacked\n\n'; } >>"$database/status"
  rm "$control/control"
  for file in "$control"/*; do [ ! -e "$file" ] || mv "$file" "$database/info/$name.$(basename "$file")"; done
  dpkg-deb --fsys-tarfile "$deb" | tar -t --quoting-style=literal | sed 's,^\./$,/.,; s,^\./,/,; s,/$,,' >"$database/info/$name.list"
  rm -r "$control" "$deb"
done
for file in passwd group; do cp "$root/usr/share/base-passwd/$file.master" "$root/etc/$file"; done
[ -e "$root/usr/bin/awk" ] || ln -s mawk "$root/usr/bin/awk"
printf '#!/bin/sh\nexit 101\n' >"$root/usr/sbin/policy-rc.d"
chmod +x "$root/usr/sbin/policy-rc.d"
echo 'I: configuring packages under emulation...' >&2
inside() { env -u TMPDIR PATH=/usr/sbin:/usr/bin:/sbin:/bin chroot "$root" "$@"; }
inside dpkg --force-depends --force-unsafe-io --configure base-passwd base-files
inside dpkg --force-unsafe-io --configure --pending
inside ldconfig
