#!/usr/bin/env bash
# Usage: ci/install-files.sh install|uninstall. ci/install.mk runs it and sets the RG_ variables.
# An install lists its files, and only what is listed is ever removed.
set -euo pipefail
umask 022

fail() {
    echo "make $action: $*" >&2
    exit 2
}

action=$1
root=$RG_DESTDIR$RG_PREFIX
manifest=share/rastergate/installed-files.txt
own_folders=({libexec,include,share,share/doc}/rastergate)

# These print a line for each file: its path below the prefix, a tab, and its source.
files_into() {
    local folder=$1 file
    for file in "${@:2}"; do
        printf '%s\t%s\n' "$folder/${file##*/}" "$file"
    done
}

tree_into() {
    find "$2" ! -type d "${@:3}" -printf "$1/%P\t%p\n"
}

# shellcheck disable=SC2086 # make's lists are split at blanks
all_files() {
    local name
    files_into bin "$RG_BUILD/rastergate"
    files_into lib "$RG_BUILD/librastergate-peer.a"
    files_into libexec/rastergate $RG_PLAYERS
    files_into lib "$RG_BUILD"/librastergate{,-assert,-consoles}.a
    files_into lib/pkgconfig ci/*.pc.in | sed 's/\.in\t/\t/'
    for name in $RG_INSTALLED_HEADERS; do
        printf '%s\t%s\n' "include/rastergate/${name#src/}" "$name"
    done
    files_into share/man/man1 "$RG_BUILD/rastergate.1"
    tree_into share/doc/rastergate docs
    files_into share/rastergate/annotations src/scene/annotations/*.lua
    for name in cases golden bench; do
        tree_into "share/rastergate/$name" "$name" ! -name '*.[ch]' ! -name '*.mk'
    done
}

# Release 0.1.0 left no list; its files have the names of ours.
installed_files() {
    if [[ -f $root/$manifest ]]; then
        cat "$root/$manifest"
    elif [[ -f $root/share/rastergate/annotations/gfx.lua ]]; then
        all_files | cut -f 1
    fi
}

remove_installed() (
    listed=$(installed_files)
    [[ $listed ]] || return 0
    cd -- "$root"
    xargs -d '\n' rm -f -- <<<"$listed"
    rm -f "$manifest"
    for folder in "${own_folders[@]}"; do
        [[ ! -d $folder ]] || find "$folder" -type d -empty -delete
    done
)

# The prefix may hold, say, a checkout named share/rastergate. The command and libraries are ours by name.
refuse_to_replace_others() {
    local path
    while IFS= read -r path; do
        [[ $path != */rastergate/* || ! -e $root/$path ]] ||
            fail "$root/$path is not from an install of rastergate; move it, or choose another PREFIX"
    done < <(comm -23 <(all_files | cut -f 1 | sort) <(installed_files | sort))
}

# pkg-config wants blanks and quotes escaped.
fill_in_module() {
    local prefix=$RG_PREFIX
    [[ $prefix == /* ]] || prefix=$PWD/$prefix
    printf 'prefix=%s\n' "$prefix" | sed 's/[ "'\''\\#]/\\&/g'
    sed "s/@VERSION@/$RG_VERSION/; s/@MODULES@/$RG_CONSOLE_MODULES/" "$1"
}

copy_files() {
    local path source
    all_files | cut -f 1 | install -D -m 644 /dev/stdin -- "$root/$manifest"
    all_files | while IFS=$'\t' read -r path source; do
        if [[ $source == *.pc.in ]]; then
            fill_in_module "$source" | install -D -m 644 /dev/stdin -- "$root/$path"
        elif [[ -x $source ]]; then
            install -D -- "$source" "$root/$path"
        else
            install -D -m 644 -- "$source" "$root/$path"
        fi
    done
}

[[ $RG_PREFIX ]] || fail "PREFIX is empty; for the root folder, give PREFIX=/"
[[ $root != '~'* ]] || fail "the shell left the ~ in $root as it is; use \$HOME"

if [[ $action == install ]]; then
    refuse_to_replace_others
    # Or the cases and goldens of an older version would linger.
    remove_installed
    copy_files
elif [[ $(installed_files) ]]; then
    remove_installed
else
    echo "Nothing of rastergate's is installed in $root."
fi
