#!/bin/sh
# usage: bench/build-ref.sh REF FOLDER
# Builds the command as of a git ref, and links FOLDER/rastergate to it. The checkout is left alone.
set -eu

commit=$(git rev-parse --verify --quiet --end-of-options "$1^{commit}") || {
    echo "$1 is not a commit of this repository" >&2
    exit 2
}
# A build with other flags would be no fair opponent.
name=$commit-$(echo "${CC:-} ${CFLAGS:-}" | cksum | cut -d " " -f 1)
tree=$2/$name
if [ ! -d "$tree" ]; then
    rm -rf "$tree.partial"
    mkdir -p "$tree.partial"
    git archive --output="$tree.partial/source.tar" "$commit"
    tar -x -f "$tree.partial/source.tar" -C "$tree.partial"
    mv "$tree.partial" "$tree"
fi
"${MAKE:-make}" -C "$tree" BUILD=build COMMIT="$(git rev-parse --short=12 "$commit")" build/rastergate
ln -sfn "$name/build/rastergate" "$2/rastergate"
