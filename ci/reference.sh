#!/usr/bin/env bash
# Scenes whose pictures other programs drew, where ../shared/reference has them.
# shellcheck source=ci/common.sh
source "$(dirname "$0")/common.sh"

reference=../shared/reference
[[ -d $reference ]] || skip "there is no $reference"
make
status=0
for set in gl gpu blender n64 ps2; do
    echo "-- $set"
    "$rastergate" check --cases "$reference/$set" --golden "$reference/$set/expected" \
        --out "build/reference/$set" || status=1
done
echo "-- rdp"
# cases/rdp has the other streams that must match. Those whose pixels look back only warn.
"$rastergate" check --cases "$reference/rdp" --golden "$reference/rdp/expected" --out build/reference/rdp \
    'lemon-*' quirk-lemon-tex0-and-1 'workloads/*' || status=1
for name in quirk-1cycle-combined quirk-2cycle-memory-first quirk-lemon-combiner-constants; do
    message=$("$rastergate" render "$reference/rdp/$name.lua" -o "$scratch/quirk.png" 2>&1)
    [[ $message == *offset\ [0-9]*"previous pixel"* ]] || fail "$name gave no warning with its command"
done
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
