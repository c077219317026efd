#!/bin/sh
# Starts Electron on Linux. If the system keeps Chromium from starting its sandbox, as Ubuntu 24.04 does, Electron dies
# with a FATAL line before any of our code runs. This script replaces that line with the cure.
# In a desktop package it takes the program's name, and the program lies beside it as NAME.bin.
electron=${PATCHCOURT_ELECTRON:-$(readlink -f "$0").bin}

cure() {
  helper=$(dirname "$electron")/chrome-sandbox
  quoted=\'$(printf %s "$helper" | sed "s/'/'\\\\''/g")\'
  cat <<END
Patchcourt's window needs a sandbox, and this system does not let it start one. Ubuntu 24.04 and later forbid that to
programs with no AppArmor profile. Do one of these:
- Install Patchcourt's .deb package, which brings a profile.
- Use the console in a browser: patchcourt serve
- Allow this copy: sudo chown root $quoted && sudo chmod 4755 $quoted
END
}

explain_failure() {
  while IFS= read -r line || [ -n "$line" ]; do
    case $line in
      *FATAL*'SUID sandbox helper'* | *FATAL*'No usable sandbox'*)
        cure
        # Someone who started the package from a menu sees no terminal.
        if [ -z "${PATCHCOURT_ELECTRON:-}" ] && [ ! -t 1 ] && command -v zenity >/dev/null; then
          zenity --error --no-markup --title=Patchcourt --text="$(cure)"
        fi
        ;;
      *) printf '%s\n' "$line" ;;
    esac
  done
}

# A named pipe lets Electron replace this shell, so that signals and the exit status are Electron's own.
if ! folder=$(mktemp -d) || ! mkfifo "$folder/errors"; then exec "$electron" "$@"; fi
{
  rm -r "$folder"
  explain_failure
} <"$folder/errors" >&2 &
exec "$electron" "$@" 2>"$folder/errors"
