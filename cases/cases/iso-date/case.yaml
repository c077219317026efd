track: repair
title: The leap day of the year 2000
description: >-
  Turns Unix times, from 1970 to the end of 9999, into dates in UTC. They come as arguments or on
  standard input, and "now" stands for the present moment. Dates after February 2000 are a day late.
tags: [c, script-tests, input-output, calendar]
packages: [gcc, libc6-dev, make]
build: gcc -O1 -Wall -o isodate isodate.c
artifacts: [isodate]
run: ./isodate
allowed: [isodate.c]
