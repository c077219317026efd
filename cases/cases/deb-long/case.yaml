track: build
title: A Debian package that assumes a 32-bit long
description: >-
  fnvsum relies on unsigned long wrapping at 32 bits, so its test fails on amd64. A second fault
  waits behind the one in the log: debian/control lists only 32-bit architectures.
tags: [c, deb, packaging, word-size, failing-test]
packages: [gcc, libc6-dev, make, rpm, dpkg-dev]
arch: x86_64
build: dpkg-buildpackage --build=binary --no-sign --no-check-builddeps
artifacts: ["../fnvsum_*.deb"]
forbidden: [test/vectors.txt]
