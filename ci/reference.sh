#!/usr/bin/env bash
# Scenes whose pictures other programs drew, where ../shared/reference has them.
# shellcheck source=ci/common.sh
source "$(dirname "$0")/common.sh"

reference=../shared/reference
[[ -d $reference ]] || skip "there is no $reference"
make
status=0
for set in gl blender n64 ps2 refused; do
    echo "-- $set"
    "$rastergate" check --cases "$reference/$set" --golden "$reference/$set/expected" \
        --out "build/reference/$set" || status=1
done
echo "-- pngsuite"
bash ci/pngsuite.sh || status=1
exit "$status"
