#!/usr/bin/env bash
# Run by `make faults`: sees that every fault applies, then builds those named, or all, and checks the suite
# or runs the gate's tests with each. docs/ci.md describes the *.faults files.
# shellcheck source=ci/common.sh
source "$(dirname "$0")/../common.sh"
leave_github_actions

SHOWN_CASES=4
work=${FAULTS_FOLDER:-$scratch}

# Gives each fault a folder, with its own lines in `fault`.
split_faults() {
    local key rest folder=
    while read -r key rest; do
        if [[ $key == fault ]]; then
            folder=$work/faults/$rest
            [[ ! -e $folder ]] || fail "two faults are named $rest"
            mkdir -p "$folder"
            echo "$rest"
        elif [[ $key =~ ^(in|-|\+|rebuild|flags|x86|pipeline|engine|cases|tests)$ && $folder ]]; then
            echo "$key $rest" >>"$folder/fault"
        elif [[ $key && $key != \#* ]]; then
            fail "cannot read this line of a fault: $key $rest"
        fi
    done < <(cat ci/faults/*.faults)
}

field() {
    sed -n "s/^$2 //p" "$work/faults/$1/fault"
}

pipeline_of() {
    field "$1" pipeline | grep . || echo "$VECTOR"
}

# Compiled code goes round much of the interpreter, and would hide the faults there.
engine_of() {
    field "$1" engine | grep . || echo interpreter
}

x86_feature_of() {
    [[ $VECTOR != sse ]] || field "$1" x86
}

sources_of() {
    field "$1" rebuild | grep . || field "$1" in | sort -u
}

# Writes the edited copies below the fault's folder.
plant() {
    local folder=$work/faults/$1 key rest copy old source
    while read -r key rest; do
        case $key in
        in)
            copy=$folder/$rest
            [[ -e $copy ]] || install -D -m 644 "$rest" "$copy" || return
            ;;
        -) old=$rest ;;
        +) OLD=$old NEW=$rest awk -f ci/faults/plant.awk "$copy" >"$copy.new" && mv "$copy.new" "$copy" || return ;;
        esac
    done <"$folder/fault"
    for source in $(sources_of "$1"); do
        [[ -e $folder/$source ]] || install -D -m 644 "$source" "$folder/$source" || return
    done
}

needs_arm_player() {
    [[ $1 == neon && $VECTOR != neon ]]
}

# Prints why this machine cannot try the fault, if it cannot.
obstacle() {
    local feature status engine why
    feature=$(x86_feature_of "$1")
    read -r _ status engine why < <(grep "^$(pipeline_of "$1") " "$work/pipelines")
    if needs_arm_player "$(pipeline_of "$1")" && ! { [[ $LIBRARIES_ARM ]] && hash qemu-aarch64 2>/dev/null; }; then
        echo "it needs the Arm player and qemu-aarch64"
    elif [[ $feature ]] && ! grep -qw "$feature" /proc/cpuinfo; then
        echo "this CPU lacks $feature"
    elif [[ $status == unavailable || $(engine_of "$1") == compiler && $engine != compiler ]]; then
        echo "$why"
    fi
}

# build FOLDER PIPELINE FLAGS SOURCE... makes FOLDER/rastergate, and the Arm player beside it if need be.
# shellcheck disable=SC2086 # the commands are lists of words
build() {
    local folder=$1 pipeline=$2 flags=$3 compiler=$COMPILE own_flags=FLAGS_$2 source objects=() arm_objects=()
    shift 3
    ! needs_arm_player "$pipeline" || compiler=$COMPILE_ARM
    for source; do
        objects+=("$folder/$source.o")
        $compiler -iquote "$folder/src" ${!own_flags} $flags -c -o "$folder/$source.o" "$folder/$source" || return
    done
    if needs_arm_player "$pipeline"; then
        arm_objects=("${objects[@]}") objects=()
        $LINK_ARM -o "$folder/rastergate-player-aarch64" "${arm_objects[@]}" $LIBRARIES_ARM || return
    fi
    $LINK -o "$folder/rastergate" "${objects[@]}" $LIBRARIES
}

# check_suite FOLDER PIPELINE ENGINE FILTERS and run_tests FOLDER PATTERN use FOLDER/rastergate, and write FOLDER/log.
check_suite() {
    local filters
    read -ra filters <<<"$4"
    "$1/rastergate" check --pipeline "$2" --engine "$3" "${@:5}" --out "$1/report" "${filters[@]}" >"$1/log" 2>&1
}

run_tests() {
    RASTERGATE=$1/rastergate "$GATE_TESTS" --color=never --jobs 1 --filter "$2" >"$1/log" 2>&1
}

# Faults that are checked alike share one run without any fault.
check_unfaulted() {
    local name pipeline engine cases tests folder=$work/unfaulted
    mkdir "$folder"
    for name; do
        [[ $(obstacle "$name") ]] ||
            echo "$(pipeline_of "$name")|$(engine_of "$name")|$(field "$name" cases)|$(field "$name" tests)"
    done | sort -u | while IFS='|' read -r pipeline engine cases tests; do
        build "$folder" "$pipeline" ""
        if [[ $tests ]]; then run_tests "$folder" "$tests"; else check_suite "$folder" "$pipeline" "$engine" "$cases"; fi ||
            fail "${tests:-the suite} fails on $pipeline without any fault:"$'\n'"$(cat "$folder/log")"
    done
}

report() {
    printf '%-9s %-35s %s\n' "$1" "$2" "$3" | tee -a "$work/outcomes"
}

# catchers FOLDER TESTS. A case that ran out of time or memory has not seen the fault.
catchers() {
    if [[ $2 ]]; then
        sed -n 's/^\[FAIL\] \([^ ]*\): (.*/\1/p' "$1/log"
    else
        jq -r '.cases[] | select(.verdict == "failed" and .cause != "timeout" and .cause != "system_error") | .name' \
            "$1/report/results.json"
    fi
}

try() {
    local name=$1 folder=$work/faults/$1 pipeline why flags sources tests caught status=0
    pipeline=$(pipeline_of "$name") why=$(obstacle "$name")
    [[ ! $why ]] || { report skipped "$name" "$why" && return; }
    flags="$(field "$name" flags) $(x86_feature_of "$name" | sed "s/^/-m/")"
    read -ra sources <<<"$(sources_of "$name" | xargs)"
    tests=$(field "$name" tests)
    build "$folder" "$pipeline" "$flags" "${sources[@]}" >"$folder/log" 2>&1 ||
        { report BROKEN "$name" "it does not build:"$'\n'"$(cat "$folder/log")" && return; }
    if [[ $tests ]]; then
        run_tests "$folder" "$tests" || status=$?
    else
        check_suite "$folder" "$pipeline" "$(engine_of "$name")" "$(field "$name" cases)" --jobs 1 || status=$?
    fi
    ((status != 0)) || { report SURVIVED "$name" "${tests:-every case} passed on $pipeline" && return; }
    ((status != 1)) || mapfile -t caught < <(catchers "$folder" "$tests")
    [[ ${caught[*]-} ]] || { report BROKEN "$name" "it could not be judged:"$'\n'"$(tail "$folder/log")" && return; }
    echo "$name: ${caught[*]}" >"$folder/caught"
    report caught "$name" "by ${#caught[@]}: ${caught[*]:0:SHOWN_CASES}${caught[SHOWN_CASES]:+ ...}"
    rm -rf "$folder/report" "$folder"/rastergate*
}

count() {
    grep -c "^$1 " "$work/outcomes" || true
}

# xargs starts this script again for each fault.
if [[ ${FAULTS_FOLDER-} ]]; then
    try "$1"
    exit
fi

"$UNFAULTED" pipelines >"$work/pipelines"
split_faults >"$work/names"
mapfile -t all <"$work/names"
(($# > 0)) || set -- "${all[@]}"
for name; do
    grep -qxFe "$name" "$work/names" || fail "no fault is named $name"
    grep -q "^$(pipeline_of "$name") " "$work/pipelines" || fail "$name names no known pipeline"
done

stale=0
for name in "${all[@]}"; do
    why=$(plant "$name" 2>&1) || { report STALE "$name" "${why#"$work/faults/$name/"}" && stale=$((stale + 1)); }
done
((stale == 0)) || fail "$stale of ${#all[@]} faults no longer apply"
echo "All ${#all[@]} faults apply."

check_unfaulted "$@"
echo "The suite passes without them."

printf '%s\n' "$@" | FAULTS_FOLDER=$work xargs -n 1 -P "$(nproc)" ci/faults/run.sh
find "$work/faults" -name caught -exec cat {} + | sort >"$CATCHES"
echo "$(count caught) caught, $(count SURVIVED) survived, $(count BROKEN) broken, $(count skipped) skipped." \
    "Every catch is listed in $CATCHES."
(($(count caught) + $(count skipped) == $#))
