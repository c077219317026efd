#!/bin/bash
# Runs an sshd on loopback, in the foreground, whose logins find the rig's engine. It lets in one fresh key.
#   test/rig/sshd.sh FOLDER PORT
# FOLDER/config is then the client's configuration.
. "$(dirname "$0")/common.sh"

need_packages openssh-server openssh-client openssl
state=$(realpath "$1")
port=$2

for key in host user; do ssh-keygen -q -t ed25519 -N '' -f "$state/$key"; done
echo "[127.0.0.1]:$port $(cat "$state/host.pub")" >"$state/known_hosts"
cat >"$state/config" <<CONFIG
IdentityFile $state/user
IdentitiesOnly yes
IdentityAgent none
UserKnownHostsFile $state/known_hosts
GlobalKnownHostsFile /dev/null
KexAlgorithms curve25519-sha256
CONFIG
cat >"$state/sshd_config" <<CONFIG
ListenAddress 127.0.0.1:$port
HostKey $state/host
AuthorizedKeysFile $state/user.pub
AuthenticationMethods publickey
StrictModes no
PidFile none
SetEnv DOCKER_HOST=${PATCHCOURT_TEST_DOCKER_HOST:?test/rig/docker.sh starts an engine for it}
CONFIG
mkdir -p /run/sshd
exec /usr/sbin/sshd -D -e -f "$state/sshd_config"
