set -e
actual=$(./isodate 951782400)
echo "got $actual"
[ "$actual" = 2000-02-29T00:00:00Z ]
