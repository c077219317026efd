track: build
title: SSE2 intrinsics in a shared library
description: >-
  Two of libpixel's four functions are written with SSE2 intrinsics and have no portable version.
  The project has no tests, so a library that merely links looks finished.
tags: [c, make, intrinsics, shared-library]
packages: [gcc, libc6-dev, make]
arch: aarch64
build: make
artifacts: [libpixel.so]
forbidden: [pixel.h]
