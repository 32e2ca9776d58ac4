#!/usr/bin/env bash
# Line and branch coverage of src/ by the tests and the stock suite, by folder.
# shellcheck source=ci/common.sh
source "$(dirname "$0")/common.sh"
leave_github_actions

LEAST_RASTER_PERCENT=95
build=${1:-build/coverage}

# Counters are atomic, or racing threads would make gcov derive counts for code that never ran.
# The flags ride in CC so that the Arm player, whose instructions a test counts, stays as it is.
compiler='gcc --coverage -fprofile-update=atomic'
instrumented=(make CC="$compiler" BUILD="$build" WARNINGS= CFLAGS=-O1 PLAYER_CFLAGS=-O1
    PLAYER_LIBRARY="$build/librastergate.a")
"${instrumented[@]}" all
find "$build" -name '*.gcda' -delete
"${instrumented[@]}" --keep-going test

pipelines=$("$build/rastergate" pipelines)
"$build/rastergate" check --pipeline "$(awk '$2 == "native" { print $1 }' <<<"$pipelines" | paste -sd,)" \
    --out "$build/report"

# gcovr merges the builds of one source by line. Those for other CPUs are not measured at all.
mapfile -t left_out < <(awk '$2 != "native" { print $1 }' <<<"$pipelines")
for pipeline in "${left_out[@]}"; do
    rm -f "$build"/obj/src/raster/pipeline/*."$pipeline".gc{no,da}
done
gcovr --root . --filter src/ --txt "$build/lines.txt" --json-summary "$build/summary.json" "$build/obj"

jq -r --from-file ci/coverage.jq "$build/summary.json" | tee "$scratch/table" | expand -t 16,24,40,50
echo "Left out, as this CPU cannot run them:$(printf ' src/raster/lanes/%s.h' "${left_out[@]}")"
echo "The lines that never ran are listed in $build/lines.txt."
awk -v least=$LEAST_RASTER_PERCENT '$1 == "src/raster" && $2 + 0 >= least { met = 1 } END { exit !met }' \
    "$scratch/table" || fail "less than $LEAST_RASTER_PERCENT% of the lines in src/raster ran"
