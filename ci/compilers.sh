#!/usr/bin/env bash
# The stock suite with each compiler and optimisation level, and under ThreadSanitizer.
# shellcheck source=ci/common.sh
source "$(dirname "$0")/common.sh"

leave_github_actions

# check_build NAME COMPILER FLAGS
check_build() {
    local build=build/$1 native
    echo "-- $2 $3"
    make BUILD="$build" CC="$2" CFLAGS="$3" "$build/rastergate"
    native=$(native_pipelines "$build/rastergate")
    "$build/rastergate" check --pipeline "$native" --out "$build/report" | grep -v '^PASS'
}

for compiler in gcc clang; do
    for level in O0 O3; do
        check_build "$compiler-$level" "$compiler" "-$level"
    done
done

export TSAN_OPTIONS=halt_on_error=1
check_build threads gcc '-O1 -g1 -fsanitize=thread'
build/threads/rastergate render cases/cave/together.lua --threads 7 -o "$scratch/cave.png"
