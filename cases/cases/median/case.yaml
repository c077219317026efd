track: repair
title: The median of an even number of values
description: >-
  Reads a count (1 to 1000) and that many integers (-1000000 to 1000000), and prints their median
  with one decimal. For an even count that is the mean of the two middle values.
tags: [c, input-output, arithmetic]
packages: [gcc, libc6-dev, make]
build: gcc -O1 -Wall -o median median.c
artifacts: [median]
run: ./median
validator: validate.sh
allowed: [median.c]
