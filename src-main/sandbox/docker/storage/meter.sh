# The first process of a disk meter. It answers as the supervisor does, and needs read-disk.sh.
# Arguments: the sandbox's user, and the folder under which the sandbox's volumes are mounted.
# A new volume belongs to root. When the judge dies the input ends, and the meter with it.
chown "$1" "$2"/* || exit
while read -r order; do
  case $order in
    hello) echo . ;;
    measure) read_disk "$2"/*; echo . ;;
  esac
done
