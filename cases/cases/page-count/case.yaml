track: repair
title: The last page of a list is lost
description: >-
  Pages.count says how many pages a list of any length needs. It leaves out a last page that is not full.
  The tests are JUnit 5's, and the preset supplies the packages, the build and the command.
tags: [java, junit, arithmetic]
suite: { preset: junit }
forbidden: ["tests/**"]
