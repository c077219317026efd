#!/bin/bash
# Boots an emulated machine with Linux 6.12, systemd and cgroup v2, unless it is running already. Prints the addresses of
# its Docker 26, its Podman 5 and its rootless Podman 5, one a line. Each holds the named images of docker.sh's engine.
#   test/rig/guest.sh start IMAGE...
#   test/rig/guest.sh stop             Nothing that it wrote is kept.
. "$(dirname "$0")/common.sh"

state=$rig_state/guest
root=$state/root
first_port=${PATCHCOURT_TEST_GUEST_PORT:-23750}
user=organizer

# Usage: listen UNIT_FOLDER SOCKET PORT
listen() {
  mkdir -p "$root/etc/systemd/$1/$2.socket.d"
  printf '[Socket]\nListenStream=\nListenStream=%s\n' "$3" >"$root/etc/systemd/$1/$2.socket.d/port.conf"
}

# Usage: serve_with UNIT_FOLDER SERVICE COMMAND
serve_with() {
  mkdir -p "$root/etc/systemd/$1/$2.service.d"
  printf '[Service]\nExecStart=\nExecStart=%s\n' "$3" >"$root/etc/systemd/$1/$2.service.d/command.conf"
}

# The controllers that systemd delegates to a user stay as Debian has them.
configure() {
  chroot "$root" id $user >/dev/null 2>&1 || chroot "$root" useradd --create-home --uid 1000 $user
  install -D /dev/null "$root/var/lib/systemd/linger/$user"
  listen system docker 2375
  listen system podman 2376
  listen user podman 2377
  # Docker starts a containerd of its own, as it did when the images were loaded.
  serve_with system docker '/usr/sbin/dockerd --host fd:// --tls=false --bridge none --iptables=false'
  # Podman would exit after five idle seconds, and is slow to start here.
  for folder in system user; do serve_with $folder podman '/usr/bin/podman system service --time 0'; done
  printf '[Match]\nName=en*\n[Network]\nAddress=10.0.2.15/24\n' >"$root/etc/systemd/network/guest.network"
  printf '[Manager]\nDefaultTimeoutStartSec=900\nDefaultDeviceTimeoutSec=900\n' >"$root/etc/systemd/system.conf"
  chroot "$root" systemctl --quiet enable systemd-networkd docker.socket podman.socket
  chroot "$root" systemctl --quiet --global enable podman.socket
  chroot "$root" systemctl --quiet mask containerd systemd-networkd-wait-online ldconfig podman-{auto-update,restart}.service \
    apt-daily{,-upgrade}.timer
  # Podman asks dpkg for versions whenever it describes itself, which would take half a minute.
  rm -f "$root"/usr/bin/dpkg{,-query}
  for arch in aarch64 riscv64; do
    install -D {,"$root"}/usr/libexec/qemu-binfmt/$arch-binfmt-P
    install -D -m 644 {,"$root"}/usr/lib/binfmt.d/qemu-$arch.conf
  done
}

load_into_podman() {
  podman load --quiet --input /srv/images.tar
  install -d -o "$1" /run/user/1000
  cd /
  runuser -u "$1" -- env -i PATH="$PATH" HOME="/home/$1" XDG_RUNTIME_DIR=/run/user/1000 podman load --quiet --input /srv/images.tar
  # Rootless Podman leaves a process behind, to hold its namespaces.
  kill "$(cat /run/user/1000/libpod/tmp/pause.pid)"
}

# The engines load the images on this kernel, before the disk is made. Under emulation that would take an hour.
load_images() {
  docker --host "$PATCHCOURT_TEST_DOCKER_HOST" save "$@" >"$root/srv/images.tar"
  docker --host "$("$(dirname "$0")/containerd-store.sh" "$state")" load --quiet <"$root/srv/images.tar"
  kill "$(cat "$root/srv/pid")"
  while [ -e "$root/srv/pid" ]; do sleep 0.5; done
  export -f enter_root load_into_podman
  # shellcheck disable=SC2016 # The inner shell expands these.
  unshare --mount --net bash -ec 'enter_root "$1"; load_into_podman "$2"' bash "$root" $user
  rm "$root/srv/images.tar"
}

make_disk() {
  local wanted
  wanted=$(docker --host "$PATCHCOURT_TEST_DOCKER_HOST" inspect --format '{{.Id}}' "$@" | cat - "$0" | sha256sum)
  [ "$wanted" != "$(cat "$state/disk.sum" 2>/dev/null)" ] || return 0
  need_packages qemu-system-x86 e2fsprogs
  debian_13_root "$root" mount podman crun uidmap linux-image-cloud-amd64 systemd-sysv udev dbus-user-session libpam-systemd
  configure
  load_images "$@"
  rm -f "$state/disk"
  mke2fs -q -t ext4 -d "$root" "$state/disk" 24G
  echo "$wanted" >"$state/disk.sum"
}

# A pid file can outlive its process, and the id may then be another's.
is_running() { [ -e "$state/pid" ] && grep -qsF "$state/disk" "/proc/$(cat "$state/pid")/cmdline"; }

if [ "$1" = stop ]; then
  ! is_running || kill "$(cat "$state/pid")"
  exit
fi
shift
if ! is_running; then
  mkdir -p "$state"
  make_disk "$@" >&2
  # The guest can reach nothing, and only this machine can reach its three ports.
  network=user,model=virtio-net-pci,restrict=on
  for n in 0 1 2; do network+=,hostfwd=tcp:127.0.0.1:$((first_port + n))-:$((2375 + n)); done
  TMPDIR=$state qemu-system-x86_64 -accel tcg,thread=multi -cpu qemu64 -smp 2 -m 4096 -nic "$network" \
    -drive "file=$state/disk,format=raw,if=virtio,snapshot=on" -kernel "$root"/boot/vmlinuz-* -initrd "$root"/boot/initrd.img-* \
    -append 'root=/dev/vda rw console=ttyS0 mitigations=off' -serial "file:$state/console.log" -display none \
    -daemonize -pidfile "$state/pid" >&2
fi
for n in 0 1 2; do
  address=tcp://127.0.0.1:$((first_port + n))
  await_engine "$address" 1200 "$state/console.log"
  echo "$address"
done
