#!/usr/bin/env bash
# Formatting, static analysis and compiler warnings; see ci/lint.mk.
# shellcheck source=ci/common.sh
source "$(dirname "$0")/common.sh"

make --keep-going lint
