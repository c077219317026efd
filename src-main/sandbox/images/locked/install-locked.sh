# Installs the packages of a lock. It runs as root, in a container that so far holds only the essential packages' files.
# $1 is a folder with essential/ and rest/, which hold NAME_ARCH.deb. Further arguments are additional architectures.
set -eu
debs=$1
shift
export DEBIAN_FRONTEND=noninteractive DEBCONF_NONINTERACTIVE_SEEN=true LC_ALL=C

mkdir -p /var/lib/dpkg/info /var/lib/dpkg/updates /var/lib/dpkg/alternatives /var/log
touch /var/lib/dpkg/status /var/lib/dpkg/available
for file in passwd group; do [ -e /etc/$file ] || cp /usr/share/base-passwd/$file.master /etc/$file; done
# Maintainer scripts use awk before its package has made the link.
for awk in mawk gawk; do [ -e /usr/bin/awk ] || [ ! -e /usr/bin/$awk ] || ln -s $awk /usr/bin/awk; done
printf '#!/bin/sh\nexit 101\n' >/usr/sbin/policy-rc.d
chmod +x /usr/sbin/policy-rc.d
for arch; do dpkg --add-architecture "$arch"; done

# A package that fails now gets another try later, and the end of this script reports what is left.
try() {
  dpkg --force-unsafe-io --force-confnew --force-overwrite --force-conflicts --force-breaks --abort-after=100000 "$@" || true
}

states() {
  dpkg-query --show --showformat '${Package}_${Architecture} ${Status}\n'
}

# Unpacks what remains and configures what it can. Fails if that changed nothing.
round() {
  before=$(states)
  for deb in "$debs"/*/*.deb; do [ ! -e "$deb" ] || set -- "$@" "$deb"; done
  case "$*" in *.deb) try --unpack "$@" ;; esac
  states | while read -r name _ _ state; do
    case $state in not-installed | half-installed | config-files) ;; *) rm -f "$debs"/*/"$name.deb" ;; esac
  done
  case ${1-} in --force-depends) try --force-depends --configure --pending ;; *) try --configure --pending ;; esac
  [ "$(states)" != "$before" ]
}

# The essential packages depend on each other in circles, and their files are all there, so their order is forced.
for name in base-passwd base-files; do try --force-depends --install "$debs/essential/${name}_"*.deb; done
mv "$debs/rest" "$debs/.rest"
round --force-depends || true
mv "$debs/.rest" "$debs/rest"

# dpkg refuses a package whose Pre-Depends are not configured yet, so each round installs the next layer.
while round; do :; done
# A lock may be inconsistent, as an archive under development is. It is still the set that was asked for.
while round --force-depends; do :; done

failed=$(
  states | while read -r name _ _ state; do [ "$state" = installed ] || echo "${name%_*}"; done
  for deb in "$debs"/*/*.deb; do [ ! -e "$deb" ] || { deb=${deb##*/} && echo "${deb%_*}"; }; done
)
if [ -n "$failed" ]; then
  echo "$failed" | sort -u | while read -r name; do echo "Not installed: $name"; done
  exit 1
fi
ldconfig
rm -r "$debs"
