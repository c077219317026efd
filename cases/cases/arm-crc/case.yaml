track: build
title: Written on Arm, broken on x86_64
description: >-
  crc32c uses the CRC instructions of Armv8 through <arm_acle.h>, which x86_64 lacks.
  A portable version must give the same checksums.
tags: [c, make, intrinsics]
packages: [gcc, libc6-dev, make]
arch: x86_64
build: make
artifacts: [crc32c]
run: ./crc32c
forbidden: ["tests/**"]
limits: { test_seconds: 2 }
