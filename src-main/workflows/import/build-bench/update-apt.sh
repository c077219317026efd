# Updates apt's lists. If Ubuntu's live archive no longer has the series, apt is pointed at the archive of old releases.
# Usage: update-apt.sh APT_FOLDER OLD_ARCHIVE
# Ubuntu moves a series some months after its end of life, so only asking can tell where the series is.
apt-get update && exit 0
echo "The live archive does not have this series. Trying $2."
live='https?://([a-z0-9.-]+\.)?(archive|security|ports)\.ubuntu\.com/ubuntu(-ports)?'
find "$1" -type f \( -name '*.list' -o -name '*.sources' \) -exec sed -E -i "s#$live#$2#g" {} + && apt-get update
