./isodate yesterday
[ $? -eq 2 ]
