#!/bin/bash
# Gives the unpacked Linux package its start script, and makes a .deb of it beside that folder. Prints the .deb's path.
#   finish-linux.sh UNPACKED_FOLDER VERSION
# electron-builder's own .deb target downloads a Ruby tool, and knows nothing of the start script.
set -euo pipefail
umask 022
unpacked=$(realpath "$1")
version=$2
cd "$(dirname "$0")"

mv "$unpacked/patchcourt-console" "$unpacked/patchcourt-console.bin"
install -m 755 ../../src-main/cli/console/start-electron.sh "$unpacked/patchcourt-console"
if ! command -v dpkg-deb >/dev/null; then
  echo 'No .deb is made, since dpkg-deb is not installed.' >&2
  exit
fi

root=$(mktemp -d "$unpacked.deb-XXXXXX")
trap 'rm -r "$root"' EXIT
chmod 755 "$root"
mkdir -p "$root"/{DEBIAN,opt,usr/bin}
cp --archive --link "$unpacked" "$root/opt/patchcourt"
chmod -R a+rX,go-w "$root/opt"
ln -s /opt/patchcourt/patchcourt-console "$root/usr/bin/"
install -m 644 debian/apparmor-profile "$root/opt/patchcourt/resources/"
install -m 644 -D debian/patchcourt.desktop "$root/usr/share/applications/patchcourt.desktop"
install -m 644 -D ../../src-renderer/public/icon.png "$root/usr/share/pixmaps/patchcourt.png"
install -m 755 debian/postinst debian/postrm "$root/DEBIAN/"

arch=$(dpkg --print-architecture)
{
  cat debian/control
  printf '%s\n' "Version: $version" "Architecture: $arch" "Installed-Size: $(du -sk "$root" | cut -f1)"
} >"$root/DEBIAN/control"
deb=$(dirname "$unpacked")/patchcourt_${version}_$arch.deb
dpkg-deb --root-owner-group -Zzstd --build "$root" "$deb" >&2
echo "$deb"
