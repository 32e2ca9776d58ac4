#!/usr/bin/env bash
# The README's test command.
# shellcheck source=ci/common.sh
source "$(dirname "$0")/common.sh"

make deps test
