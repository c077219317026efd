#!/bin/bash
# Runs a registry in the foreground, on the loopback of the rig's engine or, within the rig's cluster, on that one's.
#   test/rig/registry.sh FOLDER PORT [ENGINE]
# If FOLDER holds a file named htpasswd, the registry asks for a login.
. "$(dirname "$0")/common.sh"

need_packages docker-registry
address=${3:-$PATCHCOURT_TEST_DOCKER_HOST}
engine=$(dirname "${address#unix://}")
[ ! -e "$1/htpasswd" ] || export REGISTRY_AUTH_HTPASSWD_REALM=rig REGISTRY_AUTH_HTPASSWD_PATH=$1/htpasswd
echo "{ version: 0.1, storage: { filesystem: { rootdirectory: '$1' } }, http: { addr: '127.0.0.1:$2' } }" >"$1/config.yaml"
[ -z "${RIG_CLUSTER:-}" ] || exec docker-registry serve "$1/config.yaml"
exec nsenter --net --target "$(cat "$engine/pid")" docker-registry serve "$1/config.yaml"
