# Copies frames from the standard input. A frame is a line with a length, and then that many bytes; length 0 ends them.
# BSD's and BusyBox's `head` may read past their count, so this uses `dd`. Only on Linux can `dd` count in bytes.
unframe() {
  while read -r size && [ "$size" -gt 0 ]; do
    if [ -e /proc/self ]; then dd bs=65536 count="$size" iflag=count_bytes,fullblock 2>/dev/null
    else dd bs=1 count="$size" 2>/dev/null; fi || return 1
  done
}

untar() { tar -x -o -f - -C "$1"; }

# unpack FOLDER: extracts one framed tar archive from the standard input.
unpack() { { [ -d "$1" ] || mkdir -p "$1"; } && unframe | untar "$1"; }
