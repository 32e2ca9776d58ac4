#!/usr/bin/env bash
# Every planted fault must still apply, and the suite must catch these few. `make faults` tries them all.
# shellcheck source=ci/common.sh
source "$(dirname "$0")/common.sh"

make faults FAULTS='binning-loses-last-column depth-before-discard simd-tail-lost gradient-inverts-below-first n64-mirror-off-by-one ps2-depth-reversed'
