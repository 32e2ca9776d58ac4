# Set the repository variable RASTERGATE_URL to the git URL of rastergate's source.
# RASTERGATE_REF may name a tag or branch.
name: rastergate

on: [push, pull_request]

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-24.04
    container: debian:12
    timeout-minutes: 30
    steps:
      - name: Install rastergate
        env:
          RASTERGATE_URL: ${{ vars.RASTERGATE_URL }}
          RASTERGATE_REF: ${{ vars.RASTERGATE_REF }}
        run: |
          apt-get update
          apt-get install -y --no-install-recommends ca-certificates git make
          git clone --depth 1 ${RASTERGATE_REF:+--branch "$RASTERGATE_REF"} \
            "${RASTERGATE_URL:?set this repository variable}" /tmp/rastergate
          make -C /tmp/rastergate -j"$(nproc)" build-deps install
      - uses: actions/checkout@v4
      - run: rastergate check
      - name: Keep the report
        if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: rastergate-report
          path: build/report
