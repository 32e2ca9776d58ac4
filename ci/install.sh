#!/usr/bin/env bash
# Installs from the tarball and from a git URL, deletes each source tree, and uses what is left.
# shellcheck source=ci/common.sh
source "$(dirname "$0")/common.sh"

leave_github_actions
checkout=$PWD
make dist BUILD="$scratch"
cd "$scratch"

# start_suite PREFIX does what the install page tells a new user to do, NEON included.
start_suite() (
    PATH=$1/bin:$PATH
    cd "$(mktemp -d "$scratch/project-XXXXXX")"
    rastergate init >/dev/null
    rastergate check --pipeline scalar,neon
    sed -i 's/{64, 12}/{60, 12}/' cases/triangle.lua
    status=0
    rastergate check >/dev/null || status=$?
    ((status == 1)) || fail "a changed scene gave status $status"
    [[ -s build/report/index.html ]] || fail "the failure left no report"
    rastergate bless
    rastergate check >/dev/null
)

check_man_page() {
    local page word
    page=$(LC_ALL=C MANWIDTH=200 man --warnings --local-file "$1/share/man/man1/rastergate.1" 2>warnings)
    [[ ! -s warnings ]] || fail "the man page has faults: $(cat warnings)"
    for word in "rastergate bless" "rastergate init" --shard --version; do
        [[ $page == *"$word"* ]] || fail "the man page lacks $word"
    done
}

echo "-- from the tarball, staged in DESTDIR"
prefix="$scratch/my prefix"
mkdir source
tar -xzf rastergate-*.tar.gz -C source --strip-components=1
make -C source PREFIX="$prefix" DESTDIR="$scratch/stage" install
[[ ! -e $prefix ]] || fail "install wrote outside DESTDIR"
cp -a "stage$prefix" "$prefix"
make -C source PREFIX="$prefix" DESTDIR="$scratch/stage" uninstall
[[ -z $(find stage ! -type d) ]] || fail "uninstall left $(find stage ! -type d)"
rm -rf source stage

start_suite "$prefix"
share=$prefix/share/rastergate
"$prefix/bin/rastergate" check --cases "$share/cases" --golden "$share/golden" --pipeline scalar --out stock
[[ -s $share/annotations/gfx.lua && -d $share/bench ]] || fail "the annotations or benchmarks are missing"
"$checkout/ci/installed-libraries.sh" "$prefix"
check_man_page "$prefix"

echo "-- from a git URL, with the prefix moved afterwards"
[[ -e $checkout/.git ]] || skip "the tarball passed, but this is no git checkout"
git clone --quiet --depth 1 "file://$checkout" source
make -C source PREFIX="$scratch/first" install
rm -rf source
mv first moved
start_suite "$scratch/moved"
