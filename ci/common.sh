# shellcheck shell=bash
# Sourced by CI's steps: moves to the repository's root and provides $rastergate, $scratch, fail and skip.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

export MAKEFLAGS=${MAKEFLAGS:---silent --jobs=$(nproc) --output-sync=line}
export rastergate=$PWD/build/rastergate

# The install step compiles the same sources twice more, in other folders.
export PATH=/usr/lib/ccache:$PATH CCACHE_DIR=$PWD/build/ccache CCACHE_NOHASHDIR=1

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

fail() {
    echo "$0: $*" >&2
    exit 1
}

# .ci/run shows a step that ends with this status as skipped.
skip() {
    echo "$0: skipped: $*"
    exit 77
}

# For runs that fail on purpose, or repeat the gate, and so do not belong on the job's page.
leave_github_actions() {
    unset GITHUB_ACTIONS GITHUB_STEP_SUMMARY
}

# native_pipelines RASTERGATE prints them as a --pipeline list.
native_pipelines() {
    "$1" pipelines | awk '$2 == "native" { print $1 }' | paste -sd,
}
