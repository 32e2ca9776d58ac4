#!/usr/bin/env bash
# A seeded sample of piglit's shader tests, and every one that ci/piglit-expectations.txt names, on every
# pipeline. Its report goes to build/piglit-report.
# Usage: ci/piglit.sh [COUNT [SEED]]
# shellcheck source=ci/common.sh
source "$(dirname "$0")/common.sh"

count=${1:-120} seed=${2:-1}
status=0
bash ci/fetch-piglit.sh build/piglit || status=$?
((status != 77)) || skip "piglit's tests could not be downloaded"
((status == 0)) || fail "piglit's tests could not be unpacked"

# A name's digest ranks it, so the sample is the same on every machine.
mapfile -t sample < <(find build/piglit -name '*.shader_test' -printf '%P\n' |
    perl -MDigest::MD5=md5_hex -lne "print md5_hex('$seed ' . \$_), ' ', \$_" | sort | awk -v count="$count" 'NR <= count { print $2 }')
((${#sample[@]} > 0)) || fail "the sample is empty"
mapfile -t listed < <(sed -En 's/^(fail|unsupported) ([^ ]+): .*/\2/p' ci/piglit-expectations.txt)

leave_github_actions
make
"$rastergate" check --cases build/piglit --out build/piglit-report \
    --expectations ci/piglit-expectations.txt "${sample[@]}" "${listed[@]}"
