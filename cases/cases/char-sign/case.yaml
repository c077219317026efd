track: build
title: Plain char is unsigned on aarch64
description: >-
  The decoder keeps -1, for "not a digit", in a plain char. It compiles everywhere, but on aarch64
  the value becomes 255 and `make check` fails. The test makes the same assumption.
tags: [c, make, char-signedness, failing-test]
packages: [gcc, libc6-dev, make]
arch: aarch64
build: make all check
artifacts: [libhex.a]
