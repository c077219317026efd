track: repair
title: The best run of days
description: >-
  Reads a count (1 to 1000) and that many daily gains (-1000000 to 1000000), and prints the largest
  total of one or more consecutive days. It only considers runs that start on the first day.
tags: [python, input-output, dynamic-programming]
packages: [python3, python3-pytest]
run: python3 best_run.py
validator: validate.sh
allowed: [best_run.py]
