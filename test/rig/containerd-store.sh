#!/bin/bash
# Starts Docker 26 with the containerd image store, on this kernel, unless it is running already. Run docker.sh first:
# it installs the docker command and registers the emulators.
#   export PATCHCOURT_TEST_CONTAINERD_HOST=$(test/rig/containerd-store.sh [STATE_FOLDER])
# To stop it, kill the process named in STATE_FOLDER/root/srv/pid.
. "$(dirname "$0")/common.sh"

state=$(realpath -m "${1:-$rig_state/containerd-store}")
root=$state/root
address=unix://$root/srv/docker.sock

serve() {
  enter_root "$root"
  exec dockerd --host unix:///srv/docker.sock --pidfile /srv/pid --bridge none --iptables=false
}

if ! engine_answers "$address"; then
  mkdir -p "$state"
  debian_13_root "$root" mount
  export root
  export -f enter_root serve
  setsid --fork unshare --mount --net bash -ec serve </dev/null >"$state/log" 2>&1
  await_engine "$address" 60 "$state/log"
fi
echo "$address"
