track: build
title: An RPM that installs into lib, not lib64
description: >-
  The package was only ever built for 32-bit boards. Its Makefile installs into /usr/lib, while on
  x86_64 the spec looks for the library in /usr/lib64.
tags: [c, rpm, packaging, lib64]
packages: [gcc, libc6-dev, make, rpm, dpkg-dev]
arch: x86_64
build: >-
  rpmbuild -bb --build-in-place --nodeps
  --define "_topdir $(dirname "$PWD")/rpmbuild" --define "_tmppath %{_topdir}/tmp" ringbuf.spec
artifacts: ["../rpmbuild/RPMS/*/ringbuf-*.rpm"]
