# A hook for mmdebstrap that makes /bin, /sbin and /lib links into /usr. $1 is the image's root.
for folder in bin sbin lib; do mkdir -p "$1/usr/$folder" && ln -s "usr/$folder" "$1/$folder" || exit; done
