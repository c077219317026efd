track: repair
title: Durations with more than one part
description: >-
  parse_duration turns text such as "1h30m" into seconds, and raises ValueError for anything that is
  not wholly made of such parts. It stops after the first part. The tests are a pytest suite.
tags: [python, pytest, parsing]
packages: [python3, python3-pytest]
suite: python3 -m pytest -q -p no:cacheprovider --junitxml="$PATCHCOURT_REPORT" "$PATCHCOURT_TESTS"
forbidden: ["tests/**"]
