#!/usr/bin/env bash
# Lints the workflows named. Debian 12 has no actionlint, so it comes from PATH, or else from conda-forge.
set -euo pipefail

tools=${XDG_CACHE_HOME:-$HOME/.cache}/rastergate-ci/actionlint
PATH=$PATH:$tools/bin
if ! command -v actionlint >/dev/null && command -v micromamba >/dev/null; then
    micromamba create --quiet --yes --prefix "$tools" --override-channels --channel conda-forge actionlint || true
fi
if command -v actionlint >/dev/null; then
    actionlint "$@"
else
    echo "actionlint: skipped, as it is not on PATH and micromamba could not fetch it"
fi
