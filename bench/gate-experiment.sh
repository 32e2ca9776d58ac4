#!/bin/sh
# usage: bench/gate-experiment.sh RASTERGATE SLOWED BENCH_ARGUMENTS...
# The speed gate must raise no alarm in SAME_RUNS runs of a build against itself, and must raise one in
# each of SLOWED_RUNS runs of the slowed build against the plain one.
set -eu

plain=$1
slowed=$2
shift 2
figures=$(mktemp)
trap 'rm -f "$figures"' EXIT

# usage: count_alarms RUNS BUILD BENCH_ARGUMENTS...
count_alarms() {
    runs=$1
    build=$2
    shift 2
    alarms=0
    for run in $(seq "$runs"); do
        status=0
        "$build" bench "$@" --against "$plain" --seconds 0.01 --json "$figures" >/dev/null || status=$?
        [ "$status" -le 1 ] || exit "$status"
        verdicts=$(jq -r '[.comparisons[].verdict] | group_by(.) | map("\(length) \(.[0])") | join(", ")' "$figures")
        echo "$build, run $run: status $status; $verdicts"
        case $status:$verdicts in
        1:*slower*) alarms=$((alarms + 1)) ;;
        1:* | *slower*)
            echo "the status does not follow from the verdicts" >&2
            exit 1
            ;;
        esac
    done
}

count_alarms "${SAME_RUNS:=20}" "$plain" "$@"
false_alarms=$alarms
count_alarms "${SLOWED_RUNS:=3}" "$slowed" "$@"
echo "The same build raised $false_alarms alarms in $SAME_RUNS runs; the slowdown was caught in $alarms of $SLOWED_RUNS."
[ "$false_alarms" -eq 0 ] && [ "$alarms" -eq "$SLOWED_RUNS" ]
