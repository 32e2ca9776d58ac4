#!/usr/bin/env bash
# Makes real reports and tests them in headless Chromium: tests/browser/*.js from inside the page, and
# tests/browser/driven/ from outside, with real keys, fingers and a server.
# shellcheck source=ci/common.sh
source "$(dirname "$0")/common.sh"

leave_github_actions
chromium=$(command -v "${CHROMIUM:-chromium}") || fail "there is no chromium; run make deps or set CHROMIUM"
tests=$PWD/tests/browser
make
cd "$scratch"

# must_fail ARGUMENT... runs rastergate, which is to find failures.
must_fail() {
    local status=0
    "$rastergate" "$@" >output 2>&1 || status=$?
    ((status == 1)) || fail "rastergate $1 ended with status $status: $(cat output)"
}

# in_browser NAME runs tests/browser/NAME.js in the report "NAME report" and leaves what it logs in NAME.log.
in_browser() {
    local page="$PWD/$1 report/test.html" line
    local flags=(--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
        --disable-component-update --disable-sync --disable-dev-shm-usage --enable-logging=stderr
        "--window-size=1400,1000" --user-data-dir="$PWD/$1-profile")
    ((EUID != 0)) || flags+=(--no-sandbox)
    cat "$tests/harness.js" "$tests/$1.js" >"$1 report/test.js"
    cat "$1 report/index.html" - <<<'<script src="test.js"></script>' >"$page"

    : >"$1.log"
    exec 3< <(exec timeout 120 "$chromium" "${flags[@]}" "file://$page" 2>&1)
    local browser=$!
    while IFS= read -r line <&3; do
        echo "$line" >>"$1.chromium"
        [[ $line =~ CONSOLE[^\"]*\"(.*) ]] || continue
        line=${BASH_REMATCH[1]%\", source: *}
        [[ $line == Canvas2D:* ]] || echo "$line" | tee -a "$1.log"
        [[ $line != finished && $line != Uncaught* ]] || break
    done
    kill "$browser" 2>/dev/null || true
    cat <&3 >/dev/null
    grep -qx finished "$1.log" || fail "$1.js did not finish: $(tail -5 "$1.chromium")"
    ! grep -q '^FAILED' "$1.log" || fail "$1.js failed"
}

# samples CHANNELS LARGEST SEED prints a 13x11 netpbm picture; formats.js knows the same formula.
samples() {
    awk -v channels="$1" -v largest="$2" -v seed="$3" 'BEGIN {
        print (channels == 3 ? "P3" : "P2"), 13, 11, largest
        for (y = 0; y < 11; y++) for (x = 0; x < 13; x++) for (c = 0; c < channels; c++)
            print (x * x * 1237 + y * 4099 + x * y * 31 + (c + seed) * 7919) % (largest + 1)
    }'
}

# pair NAME CHANNELS LARGEST OPTION... writes two PNGs that differ. The option -alpha=alpha adds alpha.
pair() {
    local seed
    samples 1 "$3" 9 >alpha
    for seed in 0 1; do
        mkdir -p "formats/$seed"
        samples "$2" "$3" $seed | pnmtopng -quiet "${@:4}" >"formats/$seed/$1-$2-$3.png"
    done
}

for filter in nofilter sub up avg paeth; do
    pair "alpha.gamma.$filter" 3 255 -force -alpha=alpha -gamma=0.2 "-$filter"
done
pair alpha.interlaced 3 65535 -force -alpha=alpha -interlace -paeth
pair alpha.grey 1 255 -force -alpha=alpha
pair alpha.palette 3 255 -alpha=alpha
pair palette 3 3
pair keyed 1 15 -force -transparent=black
pair interlaced 1 1 -force -interlace
pair grey 1 65535 -force
must_fail diff formats/0 formats/1 --out "formats report"
in_browser formats

mkdir -p many/{0,1}
for ((i = 0; i < 2000; i++)); do
    ln formats/0/palette-3-3.png "many/0/case-$i.png"
    ln "formats/$((i % 2))/palette-3-3.png" "many/1/case-$i.png"
done
must_fail diff many/0 many/1 --out "many report"
in_browser many

mkdir driven
(cd driven && CHROMIUM=$chromium RASTERGATE=$rastergate timeout 300 node "$tests/driven/report.js")

# The suite's scenes change with the number in _version.lua.
cp -r "$tests/cases" cases
cp cases/moved.lua "cases/it's #1 <b>&amp; 50% ça.lua"
echo "return 0" >cases/_version.lua
"$rastergate" bless >/dev/null
echo "return 1" >cases/_version.lua
must_fail check --out "suite report"
in_browser suite

# The command that the page offers for the group must mend exactly that group.
PATH=${rastergate%/*}:$PATH bash -c "$(sed -n 's/^accept //p' suite.log | base64 -d)" >/dev/null
must_fail check --out "suite report"
rm cases/broken.lua
"$rastergate" check >output || fail "the page's accept command left failures: $(cat output)"
echo "ok the page's accept command mends the group"

# The benchmark page, of two scenes with one file name, of which one fails its probe. Then of two commands.
mkdir -p left right "bench report" "bench-commands report"
cat >right/scene.lua <<'END'
return { size = {8, 8}, probes = { { at = {0, 0}, color = {9, 9, 9} } },
  draw = function() gfx.draw { mesh = gfx.mesh { position = { {0, 0}, {0, 8}, {8, 0} } } } end }
END
sed 's/{9, 9, 9}/{255, 255, 255}/; s/{0, 8}/{0, 4}/' right/scene.lua >left/scene.lua
ln -s "$rastergate" "other <b>build"
must_fail bench left right --pipeline scalar --seconds 0.01 --profile --against "./other <b>build" --threshold 1000 \
    --html "bench report/index.html"
in_browser bench
"$rastergate" bench --command "first=true" --command "a long name, which differs from the others only at its end=true" \
    --pixels 1 --seconds 0.01 --threshold 1000 --html "bench-commands report/index.html" >/dev/null
in_browser bench-commands
