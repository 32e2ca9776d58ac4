#!/usr/bin/env bash
# Unpacks some folders of shader tests from Debian's piglit package, which would install 2 GB.
# Usage: ci/fetch-piglit.sh DESTINATION [FOLDER...]
# A FOLDER such as spec/glsl-1.10 arrives below both tests/ and generated_tests/. Exits with 77 if the
# package cannot be downloaded.
set -euo pipefail

destination=${1:?usage: ci/fetch-piglit.sh DESTINATION [FOLDER...]}
shift
(($# > 0)) || set -- spec/glsl-{1.10,1.20,1.30,1.40,3.30,es-1.00,es-3.00}
[[ -f $destination/FOLDERS && $(<"$destination/FOLDERS") == "$*" ]] && exit
if [[ -e $destination && ! -f $destination/FOLDERS ]]; then
    echo "$0: $destination was not unpacked by this script, so it is left alone" >&2
    exit 2
fi

work=$destination.unpacking
trap 'rm -rf "$work"' EXIT
rm -rf "$work"
mkdir -p "$work/unpacked"

if ! log=$(cd "$work" && apt-get download piglit 2>&1); then
    printf '%s\n' "$log" "$0: could not download Debian's piglit package;" \
        "that needs apt, a network, and package lists from 'apt-get update'" >&2
    exit 77
fi

patterns=()
for folder; do
    patterns+=("*tests/$folder/*.shader_test")
done
# The names begin ./usr/lib/ARCHITECTURE/piglit/. tar fails if a pattern matches nothing.
dpkg-deb --fsys-tarfile "$work"/piglit_*.deb |
    tar --extract --directory "$work/unpacked" --strip-components 5 --wildcards "${patterns[@]}"
dpkg-deb --field "$work"/piglit_*.deb Version >"$work/unpacked/VERSION"
echo "$*" >"$work/unpacked/FOLDERS"

# Removing it in place could be interrupted, and leave part of the tests looking like all.
[[ ! -e $destination ]] || mv "$destination" "$work/old"
mv "$work/unpacked" "$destination"
echo "$destination: $(find "$destination" -name '*.shader_test' | wc -l) tests of piglit $(<"$destination/VERSION")"
