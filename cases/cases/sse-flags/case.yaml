track: build
title: An x86-only compiler flag
description: >-
  bitcount is portable C, but its Makefile always passes -msse4.2 and -mpopcnt,
  which the compiler for aarch64 does not know.
tags: [c, make, compiler-flags]
packages: [gcc, libc6-dev, make]
arch: aarch64
build: make
artifacts: [bitcount]
run: ./bitcount
