#!/usr/bin/env bash
# The stock suite on every pipeline. Its report goes to build/report.
# shellcheck source=ci/common.sh
source "$(dirname "$0")/common.sh"

make check
