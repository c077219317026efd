track: build
title: Arm assembly in a library, and no reference
description: >-
  libbits reverses a word with Arm's rbit instruction, which x86_64 lacks. The case has no reference
  and no tests, so repairs are compared with the unpatched source as it builds on aarch64.
tags: [c, make, inline-assembly, shared-library, control]
packages: [gcc, libc6-dev, make]
arch: x86_64
source_arch: aarch64
build: make
artifacts: [libbits.so]
