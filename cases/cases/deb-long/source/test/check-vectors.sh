# Each line of vectors.txt holds a hash and the text that gives it.
status=0
while read -r expected text; do
    actual=$(printf %s "$text" | ./fnvsum)
    if [ "$actual" = "$expected" ]; then
        echo "PASS: '$text'"
    else
        echo "FAIL: '$text': got $actual, expected $expected"
        status=1
    fi
done <test/vectors.txt
exit $status
