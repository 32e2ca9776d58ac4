#!/usr/bin/env bash
# The tests and the stock suite under AddressSanitizer and UndefinedBehaviorSanitizer.
# shellcheck source=ci/common.sh
source "$(dirname "$0")/common.sh"

leave_github_actions

# An abort cannot be mistaken for the status 1 that a test may expect of a command.
export ASAN_OPTIONS=abort_on_error=1:allocator_may_return_null=1
export UBSAN_OPTIONS=abort_on_error=1:print_stacktrace=1

build=build/sanitize

# The players are static, and so are never sanitized: those of the ordinary build serve.
make
mkdir -p $build
cp build/rastergate-player* $build
players=("$build"/rastergate-player*)
make BUILD=$build "${players[@]/#/--old-file=}" WARNINGS= \
    CFLAGS='-O1 -g1 -fsanitize=address,undefined -fno-sanitize-recover=all' test

native=$(native_pipelines "$build/rastergate")
"$build/rastergate" check --pipeline "$native" --out "$build/report"
