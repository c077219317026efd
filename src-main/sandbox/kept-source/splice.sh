# Extracts a tree from kept segments and the standard input. It needs unpack.sh.
# Arguments: the folder of the segments, and the folder to fill, which is removed again if anything fails.
# Each line of the input is an order: "kept" and the numbers of segments, "sent" before framed bytes, or "end".
splice() {
  cd "$1" || return 1
  while read -r order numbers; do
    # shellcheck disable=SC2086 # Each number is a file.
    case $order in
      kept) cat $numbers || return 1 ;;
      sent) unframe || return 1 ;;
      end) return 0 ;;
    esac
  done
  return 1
}

# tar takes an archive that stops between two entries for a whole one, so both ends of the pipe report.
mkdir -p "$2" && reports=$({ { splice "$1" && printf spliced >&3; } | untar "$2" && printf ' extracted'; } 3>&1)
[ "$reports" = 'spliced extracted' ] || { rm -rf "$2"; exit 1; }
