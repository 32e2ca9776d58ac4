#!/bin/sh
# usage: bench/commands.sh BUILD_FOLDER PEER_CHECK_COMMAND [SCENE]
# Times whole commands: from start to PNG on each pipeline and on the GL peer, and then the full check.
set -eu

build=$1
check_peer=$2
scene=${3:-bench/texture-bilinear.lua}
out=$build/bench
rastergate=$build/rastergate
mkdir -p "$out"

native=$("$rastergate" pipelines | awk '$2 == "native" { print $1 }' | paste -s -d , -)
"$rastergate" record "$scene" -o "$out/scene.frame"

# Emulated pipelines are left out, since their time is not a speed. The peer is spared the recording.
set --
for pipeline in $(echo "$native" | tr , ' '); do
    set -- "$@" --command-name "render, $pipeline" \
        "'$rastergate' render '$scene' -o '$out/$pipeline.png' --pipeline $pipeline --threads 1"
done
hyperfine --shell=none --warmup 2 --export-markdown "$out/commands-render.md" "$@" \
    --command-name "GL peer, from the recorded frame" "'$build/gl-peer' '$out/scene.frame' '$out/gl-peer.png'"

hyperfine --shell=none --warmup 1 --runs "${CHECK_RUNS:-3}" --export-markdown "$out/commands-check.md" \
    --command-name "check, $native" "'$rastergate' check --pipeline $native --out '$out/report'" \
    --command-name "check, GL peer" "$check_peer" \
    --command-name "check, every pipeline" "'$rastergate' check --out '$out/report'"
