# read_disk FOLDER...: prints what the folders hold, and the room on their file system. disk-reading.ts parses it.
# `du` complains of files that vanish while it counts, so its status says nothing.
read_disk() {
  du -s -k "$@" 2>/dev/null | while read -r kib _; do echo "used $kib"; done
  df -P -k "$1" | { read -r _ && read -r _ _ _ kib _ && echo "free $kib"; }
  # BSD's stat has no such option, and a file system with no fixed number of inodes reports none at all.
  stat -f -c 'inodes %c %d' "$1" 2>/dev/null || true
}
