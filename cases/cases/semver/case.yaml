track: repair
title: Version 1.10 sorts before 1.9
description: >-
  compareVersions orders semantic versions. Identifiers made of digits compare as numbers and come before
  all others, which compare as ASCII text. It compares everything as text. The tests run under node:test.
tags: [javascript, node-test, comparison]
packages: [nodejs]
suite: node --test --test-reporter=tap "$PATCHCOURT_TESTS"/*.mjs
forbidden: ["tests/**"]
