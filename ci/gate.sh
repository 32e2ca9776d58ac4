#!/usr/bin/env bash
# The stock suite on every pipeline and engine. Its report goes to build/report.
# shellcheck source=ci/common.sh
source "$(dirname "$0")/common.sh"

make check
# That compiles wherever it can, so the SIMD interpreters need a run of their own.
leave_github_actions
"$rastergate" check --engine interpreter --out build/report-interpreter
