#!/usr/bin/env bash
# Every picture of PngSuite must load as an independent decoder loads it.
# Usage: ci/pngsuite.sh [FOLDER]
# shellcheck source=ci/common.sh
source "$(dirname "$0")/common.sh"

folder=${1:-../shared/reference/pngsuite}
[[ -d $folder ]] || skip "there is no $folder"
make build/pngsuite
build/pngsuite "$folder"/*.png
