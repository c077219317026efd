# Shared by the rig's scripts, which need root on Debian and print only their result on standard output.
set -euo pipefail

# shellcheck disable=SC2034 # For the scripts that source this one.
rig_state=${XDG_CACHE_HOME:-$HOME/.cache}/patchcourt-rig

# Installs those of the named Debian packages that are missing.
need_packages() {
  local name missing=()
  for name; do
    [ "$(dpkg-query -W -f '${db:Status-Status}' "$name" 2>/dev/null)" = installed ] || missing+=("$name")
  done
  [ ${#missing[@]} -gt 0 ] || return 0
  apt-get update -qq >&2
  DEBIAN_FRONTEND=noninteractive apt-get -o DPkg::Lock::Timeout=600 install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# Usage: debian_13_root FOLDER PACKAGE...
# Makes a Debian 13 system with Docker 26 on the containerd image store, unless FOLDER holds it already.
debian_13_root() {
  local folder=$1 IFS=,
  shift
  [ ! -d "$folder" ] || return 0
  need_packages mmdebstrap debian-archive-keyring
  rm -rf "$folder.draft"
  mmdebstrap --quiet --variant=apt --include="docker.io,containerd,iptables,ca-certificates,$*" trixie "$folder.draft" >&2
  mkdir -p "$folder.draft/etc/docker"
  echo '{ "features": { "containerd-snapshotter": true } }' >"$folder.draft/etc/docker/daemon.json"
  mv "$folder.draft" "$folder"
}

# Usage: enter_root FOLDER, in mount and network namespaces of the caller's own.
# runc and user namespaces refuse to work in a chroot, so this changes the root for real.
enter_root() {
  ip link set lo up
  mount --bind "$1" "$1"
  cd "$1"
  for folder in dev proc sys; do mount --rbind "/$folder" "$folder"; done
  mount -t tmpfs tmpfs run
  pivot_root . mnt
  hash -r
  umount --lazy /mnt
  mount --make-rshared /
}

# Usage: await_engine ADDRESS SECONDS LOG
await_engine() {
  local deadline=$((SECONDS + $2))
  until engine_answers "$1"; do
    if ((SECONDS > deadline)); then
      tail "$3" >&2
      echo "The engine did not start. Its whole log is $3." >&2
      return 1
    fi
    sleep 0.5
  done
}

engine_answers() { timeout 30 docker --host "$1" version >/dev/null 2>&1; }
