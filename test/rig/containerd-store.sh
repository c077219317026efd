#!/bin/bash
# Starts Docker 26 with the containerd image store, on this kernel, unless it is running already. Run docker.sh first:
# it installs the docker command and registers the emulators.
#   export PATCHCOURT_TEST_CONTAINERD_HOST=$(test/rig/containerd-store.sh [STATE_FOLDER])
# To stop it, kill the process named in STATE_FOLDER/root/srv/pid.
. "$(dirname "$0")/common.sh"

state=$(realpath -m "${1:-$rig_state/containerd-store}")
root=$state/root
address=unix://$root/srv/docker.sock

# runc refuses to work in a chroot, so the engine's root is changed for real, in a mount namespace of its own.
enter_and_serve() {
  ip link set lo up
  mount --bind "$root" "$root"
  cd "$root"
  for folder in dev proc sys; do mount --rbind "/$folder" "$folder"; done
  mount -t tmpfs tmpfs run
  pivot_root . mnt
  hash -r
  umount --lazy /mnt
  mount --make-rshared /
  exec dockerd --host unix:///srv/docker.sock --pidfile /srv/pid --bridge none --iptables=false
}

if ! engine_answers "$address"; then
  mkdir -p "$state"
  debian_13_root "$root" mount
  export root
  export -f enter_and_serve
  setsid --fork unshare --mount --net bash -ec enter_and_serve </dev/null >"$state/log" 2>&1
  await_engine "$address" 60 "$state/log"
fi
echo "$address"
