# limit SECONDS COMMAND...: replaces this shell by the command, in a process group that is killed at the limit.
if ! command -v timeout >/dev/null; then
  # macOS has no `timeout`, but has Perl.
  limit() { exec perl -MTime::HiRes=alarm -e 'setpgrp; $SIG{ALRM} = sub { kill 9, -$$ }; alarm shift;
    system { $ARGV[0] } @ARGV; exit($? & 127 ? 128 + ($? & 127) : $? >> 8)' "$@"; }
else
  case $(timeout --version 2>&1) in
    'timeout '[0-9]* | *uutils*)
      # Rust coreutils' `timeout`, as in recent Ubuntu, cannot send SIGKILL to its group before version 0.6. So it sends
      # SIGTERM, and a shell in between sends the SIGKILL. Without `<&5`, a command in the background gets no input.
      # shellcheck disable=SC2016 # That shell expands these.
      limit() { exec timeout "$1" sh -c 'shift; trap "kill -s KILL -- -$PPID" TERM
        exec 5<&0; "$@" <&5 5<&- & wait $! 2>/dev/null' sh "$@"; } ;;
    *) limit() { exec timeout -s KILL "$@"; } ;;
  esac
fi
