#!/usr/bin/env bash
# A slice of the random frames on every pipeline and engine, and a smaller one under ThreadSanitizer.
# shellcheck source=ci/common.sh
source "$(dirname "$0")/common.sh"

make same-bits SEED=1000 FRAMES=1000 NEON_FRAMES=30
TSAN_OPTIONS=halt_on_error=1 make BUILD=build/threads CFLAGS='-O1 -g1 -fsanitize=thread' \
    same-bits SEED=5000 FRAMES=60 NEON_FRAMES=0
