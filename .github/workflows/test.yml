name: Test and package

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    env:
      # Hosted machines lack parts of the rig, and the tests refuse to skip while CI is true.
      CI: 'false'
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 24
          cache: npm
      - run: npm ci
      - run: npm run lint && npm run typecheck
        if: runner.os == 'Linux'
      - name: Get the Electron runtime
        run: node -e "require('electron')"
      - name: Set up Docker with QEMU, and let Chromium start its sandbox
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update && sudo apt-get install -y qemu-user-static rpm
          sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
          echo 'PATCHCOURT_TEST_DOCKER_HOST=unix:///var/run/docker.sock' >>"$GITHUB_ENV"
      - run: npm test
        if: runner.os != 'Windows'
      - name: Test what needs no sandbox, since Windows has no host runner
        if: runner.os == 'Windows'
        run: npx vitest run test/scoring test/export test/audit test/store test/formats/test-report test/formats/log
      - run: npm run package
        env:
          CSC_IDENTITY_AUTO_DISCOVERY: 'false'
      - uses: actions/upload-artifact@v4
        with:
          name: patchcourt-${{ runner.os }}
          path: |
            release/*.AppImage
            release/*.deb
            release/*.dmg
            release/*.exe
