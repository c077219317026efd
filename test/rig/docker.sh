#!/bin/bash
# Starts a Docker engine for the tests alone, with aarch64 and riscv64 under QEMU, unless it is running already.
#   export PATCHCOURT_TEST_DOCKER_HOST=$(test/rig/docker.sh [STATE_FOLDER])
# To stop it, kill the process named in STATE_FOLDER/pid.
. "$(dirname "$0")/common.sh"

state=$(realpath -m "${1:-$rig_state/docker}")
address=unix://$state/docker.sock
mkdir -p "$state"

packages=(qemu-user-static iproute2 mmdebstrap arch-test debian-archive-keyring)
command -v dockerd >/dev/null || packages+=(docker.io)
need_packages "${packages[@]}"

handlers=/proc/sys/fs/binfmt_misc
[ -e $handlers/register ] || mount -t binfmt_misc binfmt_misc $handlers
for arch in aarch64 riscv64; do
  [ -e $handlers/qemu-$arch ] || cat /usr/lib/binfmt.d/qemu-$arch.conf >$handlers/register
done

if ! engine_answers "$address"; then
  # Its own network namespace keeps the engine from changing this machine's firewall, and from reaching any registry.
  setsid --fork unshare --net sh -c 'ip link set lo up && exec dockerd "$@"' sh \
    --host "$address" --data-root "$state/data" --exec-root "$state/exec" --pidfile "$state/pid" \
    </dev/null >"$state/log" 2>&1
  await_engine "$address" 60 "$state/log"
fi
echo "$address"
