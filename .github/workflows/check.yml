# SPDX-License-Identifier: GPL-2.0-only
# Jobs that need Debian's kernel and source packages run in a container of Debian 12.
name: check

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: check-${{ github.ref }}
  cancel-in-progress: true

env:
  PERFTORTURE_ACCEL: tcg

jobs:
  lint:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    container: buildpack-deps:bookworm
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - run: git config --system --add safe.directory '*'
      # For actionlint, which Debian 12 lacks.
      - uses: actions/setup-go@v7
        with:
          go-version: stable
          cache: false
      - run: make setup lint
      - run: ci/setup cross && ci/cross

  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    container:
      image: buildpack-deps:bookworm
      options: --privileged --pid=host
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - run: git config --system --add safe.directory '*'
      - uses: actions/cache@v6
        with:
          path: ~/.cache/perftorture/perf
          key: test-${{ hashFiles('scripts/build-perf', 'ci/mutants.d/*') }}-${{ github.run_id }}
          restore-keys: test-${{ hashFiles('scripts/build-perf', 'ci/mutants.d/*') }}-
      - run: ci/setup build test perf vm package
      - run: .github/summarize make -s -j"$(nproc)" WERROR=1 test
      - run: ci/check-packages

  quick:
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: ./
        with:
          perf-source: distribution
          require: basic/*/storm loss/stall/storm snapshot/advance attach/record
          artifact: quick-${{ matrix.runner }}

  newest-supported:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    container:
      image: buildpack-deps:bookworm
      options: --privileged --pid=host
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - run: .github/summarize ci/newest-supported

  guest:
    strategy:
      fail-fast: false
      matrix:
        kernel: ["6.1", "6.12"]
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    container: buildpack-deps:bookworm
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: ./
        with:
          perf-source: "6.12"
          vm: ${{ matrix.kernel }}
          require: live/kvm system/scope loss/stall
          artifact: guest-${{ matrix.kernel }}
