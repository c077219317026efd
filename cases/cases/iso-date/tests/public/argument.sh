set -e
actual=$(./isodate 1234567890)
echo "got $actual"
[ "$actual" = 2009-02-13T23:31:30Z ]
