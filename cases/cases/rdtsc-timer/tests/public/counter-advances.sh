# A counter that stands still would compile just as well.
set -e
report=$(./napcost)
echo "$report"
[ "${report% ticks}" -gt 0 ]
