#!/usr/bin/env bash
# The stock suite and the tests of the libraries, under AddressSanitizer and UndefinedBehaviorSanitizer.
# shellcheck source=ci/sanitizers.sh
source "$(dirname "$0")/sanitizers.sh"

make_sanitized test SKIPPED_SUITES="$COMMAND_SUITES"

native=$(native_pipelines "$build/rastergate")
"$build/rastergate" check --pipeline "$native" --out "$build/report"
