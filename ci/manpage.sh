#!/usr/bin/env bash
# Prints rastergate(1). Its text is the command's own --help, so the two cannot drift apart.
# Usage: ci/manpage.sh RASTERGATE
set -euo pipefail
rastergate=$1

# Help text as roff: "  -x, --name VALUE   text" is a tagged paragraph, and other indented lines stay as they are.
to_roff() {
    sed -E '
        s/\\/\\e/g
        s/-/\\-/g
        s/^[.'\'']/\\\&&/
        /^(Commands|Options):$/d
        s/^Usage: (.*)/\\fB\1\\fR/
        s/^$/.PP/
        s/^  (\\-([^ ]| [^ ])*)  +(.*)/.TP\n\\fB\1\\fR\n\\\&\3/
    ' | uniq | sed '/^\.PP$/{N;s/^\.PP\n\.TP/.TP/}'
}

overview=$("$rastergate" --help)
commands=$(sed -n '/^Commands:$/,/^$/s/^  \([a-z-]*\) .*/\1/p' <<<"$overview")

cat <<END
.TH RASTERGATE 1 "" "$("$rastergate" --version)" "User Commands"
.ad l
.nh
.SH NAME
rastergate \- headless rendering test harness and benchmark suite
.SH SYNOPSIS
$(sed -n 1p <<<"$overview" | to_roff)
.SH DESCRIPTION
$(sed '1,2d; /^Commands:$/,/^$/d' <<<"$overview" | to_roff)
.SH COMMANDS
END
for command in ${commands:?the help lists no commands}; do
    echo ".SS $command"
    "$rastergate" "$command" --help | to_roff
done
cat <<'END'
.SH FILES
Below the prefix that holds the command:
.TP
.I share/doc/rastergate/
The manual: scenes, drawing rules, reports and more.
.TP
.I share/rastergate/
The stock suite (cases/ and golden/), the benchmarks (bench/), and annotations/ for Lua editors.
END
