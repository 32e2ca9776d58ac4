#!/usr/bin/env bash
# Usage: ci/installed-libraries.sh PREFIX
# Uses an install's headers and libraries from C and C++, finding them by pkg-config's flags alone.
prefix=$(realpath "$1")
# shellcheck source=ci/common.sh
source "$(dirname "$0")/common.sh"

checkout=$PWD
cd "$scratch"
export PKG_CONFIG_PATH=$prefix/lib/pkgconfig
c=(gcc -std=c17 -Wall -Wextra -Werror)
cxx=(g++ -std=c++11 -Wall -Wextra -Werror)

# with_flags MODULE COMMAND... runs the command with the module's flags; xargs undoes their escapes.
with_flags() {
    pkg-config --cflags --libs "$1" | xargs "${@:2}" || fail "this failed with the flags of $1: ${*:2}"
}

# The header alone, as C; and as a C++ program that links only if each function that the header declares is
# in the library, under its C name, with all that it calls.
check_header() {
    local module=rastergate-consoles
    [[ $1 != player/* ]] || module='rastergate-peer'
    [[ $1 != raster/* ]] || module=rastergate
    [[ $1 != assert/* ]] || module='rastergate-assert'
    echo "#include <$1>" | tee alone.c >alone.cpp
    with_flags $module "${c[@]}" -fsyntax-only -aux-info declared alone.c
    sed -nE 's/.* extern [^(]*\b(rg_\w+) \(.*/auto *volatile use_\1 = \&\1;/p' declared | sort -u >>alone.cpp
    echo 'int main() {}' >>alone.cpp
    with_flags $module "${cxx[@]}" -o alone alone.cpp
    cat alone.cpp >>all-uses
}

# build MODULE SOURCE makes ./program.
build() {
    if [[ $2 == *.cpp ]]; then
        with_flags "$1" "${cxx[@]}" -o program "$2"
    else
        with_flags "$1" "${c[@]}" -o program "$2"
    fi
}

# An example of a console takes a sprite and writes a PNG; the others write a PAM to standard output.
check_example() {
    rm -f out.png
    if grep -qE '^#include .(n64|ps2)/' "$1"; then
        build rastergate-consoles "$1"
        ./program "$prefix/share/rastergate/cases/n64/textures/ramp.png" out.png && pngtopam out.png >out.pam
    elif grep -q '^#include .rdp/' "$1"; then
        build rastergate-consoles "$1"
        ./program >out.pam
    else
        build rastergate "$1"
        ./program >out.pam
    fi && pamfile out.pam >/dev/null
}

for header in $(find "$prefix/include/rastergate" -name '*.h' -printf '%P\n' | sort); do
    check_header "$header"
done
for function in rg_render rg_rdpq_create rg_gs_create rg_matches_golden; do
    grep -q "&$function;" all-uses || fail "no installed header was seen to declare $function"
done

for example in "$prefix"/share/doc/rastergate/examples/*.c; do
    check_example "$example" || fail "$example drew no picture"
done

for user in "$checkout"/tests/install/*_user.{c,cpp}; do
    module='rastergate-consoles'
    [[ ${user##*/} != raster_* ]] || module=rastergate
    build $module "$user"
    ./program || fail "$user drew the wrong picture"
done

# The example of an assertion, by the steps of its page: it fails without goldens, passes once they are accepted,
# and fails again when the drawing changes.
rastergate=$prefix/bin/rastergate
cp "$prefix/share/doc/rastergate/examples/assert/cairo.c" .
with_flags 'rastergate-assert cairo criterion' "${c[@]}" -o tests-c cairo.c
! "$rastergate" collect -- ./tests-c >collect.txt 2>&1 || fail "an assertion passed without a golden"
"$rastergate" bless --from build/report >>collect.txt
"$rastergate" collect -- ./tests-c >collect.txt 2>&1 || fail "the accepted picture fails: $(cat collect.txt)"
[[ $(pngtopam tests/golden/badge.png | pamcut 32 32 1 1 | pamtable) == '255 153   0' ]] || fail "the badge is not orange"
with_flags 'rastergate-assert criterion' "${cxx[@]}" -o tests-cxx "$checkout/tests/install/assertions.cpp"
ppmmake rgb:01/02/03 2 1 | pnmtopng >tests/golden/flat.png
./tests-cxx >collect.txt 2>&1 || fail "the assertions in C++ failed: $(cat collect.txt)"
sed -i 's/32, 32, 24,/32, 32, 24.1,/' cairo.c
with_flags 'rastergate-assert cairo criterion' "${c[@]}" -o tests-c cairo.c
! "$rastergate" collect -- ./tests-c >collect.txt 2>&1 || fail "a changed drawing passed"
grep -q 'pixels differ from golden' build/report/summary.md || fail "the report lacks the change: $(cat collect.txt)"

# The example peer must draw one benchmark as we do, be timed, and turn down one that it cannot draw.
with_flags rastergate-peer "${c[@]}" -O2 -o program "$prefix/share/doc/rastergate/examples/peer/flat.c"
"$prefix/bin/rastergate" bench "$prefix"/share/rastergate/bench/{fill-blend,sprites}.lua --pipeline scalar \
    --seconds 0.01 --peer ./program --json peer.json >peer.txt || fail "the example peer failed: $(cat peer.txt)"
jq --exit-status '[.peers[] | [.case, .peer, .same_picture, .mpixels_per_second > 0]] ==
    [["fill-blend", "flat", true, true]] and [.skipped[].what] == ["sprites on peer 1"]' peer.json >/dev/null ||
    fail "the example peer was not timed as it should be: $(cat peer.txt)"
