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
      - name: Fetch rastergate and its packages
        id: source
        env:
          RASTERGATE_URL: ${{ vars.RASTERGATE_URL }}
          RASTERGATE_REF: ${{ vars.RASTERGATE_REF }}
        run: |
          apt-get update
          apt-get install -y --no-install-recommends ca-certificates git make
          git clone --depth 1 ${RASTERGATE_REF:+--branch "$RASTERGATE_REF"} \
            "${RASTERGATE_URL:?set this repository variable}" /tmp/rastergate
          make -C /tmp/rastergate build-deps
          echo "key=rastergate-debian-12-$(uname -m)-$(git -C /tmp/rastergate rev-parse HEAD)" >>"$GITHUB_OUTPUT"
          echo /opt/rastergate/bin >>"$GITHUB_PATH"
      - uses: actions/cache/restore@v6
        id: cache
        with:
          path: /opt/rastergate
          key: ${{ steps.source.outputs.key }}
      - name: Build rastergate
        if: steps.cache.outputs.cache-hit != 'true'
        run: make -C /tmp/rastergate -j"$(nproc)" PREFIX=/opt/rastergate install
      # Saved here, since actions/cache would save nothing after a failed check.
      - uses: actions/cache/save@v6
        if: steps.cache.outputs.cache-hit != 'true'
        with:
          path: /opt/rastergate
          key: ${{ steps.source.outputs.key }}
      - uses: actions/checkout@v7
      - run: rastergate check
      - name: Keep the report
        if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v7
        with:
          name: rastergate-report
          path: build/report
