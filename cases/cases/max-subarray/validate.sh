#!/bin/sh
# Accepts a count from 1 to 1000, then that many integers from -1000000 to 1000000.
awk '
  { for (i = 1; i <= NF; i++) word[++words] = $i }
  function refuse(why) { print why; exit 1 }
  END {
    for (i = 1; i <= words; i++)
      if (word[i] !~ /^(0|-?[1-9][0-9]*)$/ || word[i] < -1000000 || word[i] > 1000000)
        refuse(word[i] " is not an integer from -1000000 to 1000000")
    if (word[1] < 1 || word[1] > 1000) refuse("the count must be from 1 to 1000")
    if (words - 1 != word[1]) refuse("the count is " word[1] ", but " (words - 1) " numbers follow")
  }'
