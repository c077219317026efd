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
