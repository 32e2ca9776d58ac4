#!/bin/sh
# Redraws beetle.png and toadstool.png with ImageMagick. The suite needs only the pictures.
set -eu
cd "$(dirname "$0")"

# beetle STRIDE FEELERS WINGS: one 32x32 frame, facing up, drawn at four times the size.
beetle() {
    echo "stroke #2a1a30 stroke-width 7 stroke-linecap round stroke-linejoin round fill none
        polyline 50,56 28,$((44 + $1)) 18,$((30 + $1))  polyline 78,56 100,$((44 - $1)) 110,$((30 - $1))
        polyline 50,72 26,$((72 - $1)) 12,$((78 - $1))  polyline 78,72 102,$((72 + $1)) 116,$((78 + $1))
        polyline 50,88 30,$((98 + $1)) 22,$((110 + $1)) polyline 78,88 98,$((98 - $1)) 106,$((110 - $1))
        stroke-width 5 line 58,28 $((50 - $2)),10 line 70,28 $((78 + $2)),10
        stroke none fill #2a1a30 ellipse 64,36 17,15 0,360 fill #f0c040 ellipse 64,78 22,30 0,360
        fill white circle 56,30 56,35 circle 72,30 72,35"
    for side in 1 -1; do
        echo "push graphic-context translate 64,46 scale $side,1 rotate $((-$3))
            fill #2878dc path 'M 0,0 C 40,-4 40,66 0,68 Z' fill #a0e0ff circle 15,22 15,27 circle 13,46 13,50
            pop graphic-context"
    done
}

# Rows: resting, walking, fluttering.
drawing=""
frame=0
for pose in "0 0 0" "0 5 0" "0 10 0" "0 5 0" "9 0 0" "0 3 0" "-9 0 0" "0 3 0" "0 8 12" "0 8 28" "0 8 44" "0 8 28"; do
    # shellcheck disable=SC2086 # a pose is three arguments
    drawing="$drawing push graphic-context translate $((frame % 4 * 128)),$(((frame - frame % 4) * 32))
        $(beetle $pose) pop graphic-context"
    frame=$((frame + 1))
done
convert -size 512x384 xc:none -draw "$drawing" -scale 25% -strip PNG32:beetle.png

convert -size 64x64 xc:none +antialias -draw "
    fill #d8c8a0 roundrectangle 23,30 40,61 6,6 fill #f4ecd0 roundrectangle 26,30 35,59 4,4
    fill #902028 ellipse 32,33 29,7 0,360 fill #dc3c32 path 'M 3,32 C 5,-7 59,-7 61,32 C 50,37 14,37 3,32 Z'
    fill #fff8e8 circle 18,22 18,26 circle 33,11 33,14 circle 47,23 47,28 circle 31,28 31,30" \
    -strip PNG8:toadstool.png
