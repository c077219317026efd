track: repair
title: Merging intervals that were sorted as text
description: >-
  Reads a count (1 to 1000) and that many intervals, each a start and an end that is not before it.
  Prints them in order, merging those that overlap or touch. It goes wrong once numbers reach 10.
tags: [javascript, input-output, sorting]
packages: [nodejs]
run: node merge.mjs
validator: validate.sh
allowed: [merge.mjs]
