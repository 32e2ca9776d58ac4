#!/usr/bin/env bash
# Every planted fault must still apply, and the suite must catch these few and all those in the judge.
# `make faults` tries every one.
# shellcheck source=ci/common.sh
source "$(dirname "$0")/common.sh"

faults=(binning-loses-last-column depth-before-discard simd-tail-lost gradient-inverts-below-first
    n64-mirror-off-by-one ps2-depth-reversed reciprocal-of-any-constant
    loop-forgets-its-registers)
make faults FAULTS="${faults[*]} $(awk '$1 == "fault" { printf "%s ", $2 }' ci/faults/judge.faults)"
