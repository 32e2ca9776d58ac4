# shellcheck shell=bash
# Sourced by the steps that build with ASan and UBSan: provides $build, $COMMAND_SUITES and make_sanitized.
# shellcheck source=ci/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

leave_github_actions

# An abort cannot be mistaken for the status 1 that a test may expect of a command.
export ASAN_OPTIONS=abort_on_error=1:allocator_may_return_null=1
export UBSAN_OPTIONS=abort_on_error=1:print_stacktrace=1

# These start thousands of processes, and a sanitized one is slow to start.
export COMMAND_SUITES='engines gate make random runner scene timing'
build=build/sanitize

make_sanitized() {
    # The players are static, and so are never sanitized: those of the ordinary build serve.
    make
    mkdir -p $build
    cp build/rastergate-player* $build
    local players=("$build"/rastergate-player*)
    make BUILD=$build "${players[@]/#/--old-file=}" WARNINGS= \
        CFLAGS='-O1 -g1 -fsanitize=address,undefined -fno-sanitize-recover=all' "$@"
}
