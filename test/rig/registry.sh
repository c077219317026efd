#!/bin/bash
# Runs a registry in the foreground, on the loopback of the rig's engine or, within the rig's cluster, on that one's.
#   test/rig/registry.sh FOLDER PORT
. "$(dirname "$0")/common.sh"

need_packages docker-registry
engine=$(dirname "${PATCHCOURT_TEST_DOCKER_HOST#unix://}")
echo "{ version: 0.1, storage: { filesystem: { rootdirectory: '$1' } }, http: { addr: '127.0.0.1:$2' } }" >"$1/config.yaml"
[ -z "${RIG_CLUSTER:-}" ] || exec docker-registry serve "$1/config.yaml"
exec nsenter --net --target "$(cat "$engine/pid")" docker-registry serve "$1/config.yaml"
