name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  ci:
    name: ${{ matrix.name }}
    strategy:
      fail-fast: false
      matrix:
        include:
          - name: x86-64
            runner: ubuntu-24.04
          - name: arm64
            runner: ubuntu-24.04-arm
          - name: sanitize-commands
            runner: ubuntu-24.04
            only: test sanitize-commands
    runs-on: ${{ matrix.runner }}
    container:
      image: debian:12
      options: --init
    timeout-minutes: 30
    steps:
      - name: Install git and make
        run: |
          apt-get update
          apt-get install -y --no-install-recommends ca-certificates git make
          git config --system safe.directory '*'
      - uses: actions/checkout@v7
      - run: .ci/run ${{ matrix.only }}
      - name: Keep the report
        if: ${{ !cancelled() && !matrix.only }}
        uses: actions/upload-artifact@v7
        with:
          name: report-${{ matrix.name }}
          path: build/report

  actionlint:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
      - uses: docker://rhysd/actionlint:1.7.7
        with:
          args: .github/workflows/ci.yml src/cli/init/github.yml
