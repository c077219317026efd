track: build
title: Inline assembly that reads the x86 time-stamp counter
description: >-
  napcost times a short sleep with the rdtsc instruction. On aarch64 it needs another
  counter that never runs backwards.
tags: [c, make, inline-assembly]
packages: [gcc, libc6-dev, make]
arch: aarch64
build: make
artifacts: [napcost]
