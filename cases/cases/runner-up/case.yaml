track: repair
title: The second-highest score
description: >-
  Reads a count (1 to 1000) and that many scores (-1000000 to 1000000), and prints the highest score
  that is below the best one, or "none". It goes wrong when the best score comes late.
tags: [c, input-output, missing-update]
packages: [gcc, libc6-dev, make]
build: gcc -O1 -Wall -o runner-up runner-up.c
artifacts: [runner-up]
run: ./runner-up
validator: validate.sh
allowed: [runner-up.c]
