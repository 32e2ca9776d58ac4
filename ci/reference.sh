#!/usr/bin/env bash
# Scenes whose pictures other programs drew, where ../shared/reference has them.
# shellcheck source=ci/common.sh
source "$(dirname "$0")/common.sh"

reference=../shared/reference
[[ -d $reference ]] || skip "there is no $reference"
make
status=0
for set in gl blender n64 ps2; do
    echo "-- $set"
    "$rastergate" check --cases "$reference/$set" --golden "$reference/$set/expected" \
        --out "build/reference/$set" || status=1
done
echo "-- gpu"
"$rastergate" check --cases "$reference/gpu" --golden "$reference/gpu/expected" --out build/reference/gpu \
    '[!t]*' 'target-*' 'texture-*' || status=1
echo "-- gs"
"$rastergate" check --cases "$reference/gs" --golden "$reference/gs/expected" --out build/reference/gs \
    'gskit-*' 'ps2sdk-*' || status=1
echo "-- refused"
for scene in "$reference"/refused/*/*.lua; do
    refusal=0
    message=$("$rastergate" render "$scene" -o "$scratch/refused.png" 2>&1) || refusal=$?
    echo "$message"
    [[ $refusal == 2 && $message == *"$scene":[0-9]* ]] || fail "$scene was not refused at one of its lines"
done
echo "-- pngsuite"
bash ci/pngsuite.sh || status=1
exit "$status"
