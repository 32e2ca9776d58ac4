#!/usr/bin/env bash
# The tests that the sanitize step leaves out.
# shellcheck source=ci/sanitizers.sh
source "$(dirname "$0")/sanitizers.sh"

make_sanitized test TEST_SUITES="$COMMAND_SUITES"
