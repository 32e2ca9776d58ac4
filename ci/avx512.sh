#!/usr/bin/env bash
# usage: ci/avx512.sh BUILD KERNEL RANDOM_FRAMES, by way of `make check-avx512-emulated`.
# Boots Linux on Bochs's Skylake-X, runs both engines of avx512 there, and compares with scalar run here.
# shellcheck source=ci/common.sh
source "$(dirname "$0")/common.sh"

build=$1 kernel=$2 random_frames=$3
guest=$scratch/guest
logs=$build/avx512

packages=(bochs bochs-term bochsbios busybox-static cpio isolinux syslinux-common vgabios xorriso)
time_limit=1h

# Bochs misreports the size of compacted XSAVE areas, to which Linux answers by turning AVX off.
kernel_options='clearcpuid=xsaves,xsavec console=ttyS0,115200 quiet'
# A reboot is then a triple fault, which ends Bochs.
kernel_options+=' reboot=triple panic=-1'
# These only shorten the run.
kernel_options+=' acpi=off mitigations=off cryptomgr.notests init_on_alloc=0'
kernel_options+=' initcall_blacklist=btf_vmlinux_init,ftrace_check_for_weak_functions,trace_eval_init'

record_frames() {
    local name scene frame
    "$build/rastergate" list | while read -r name; do
        scene=cases/${name%@*}.lua
        [[ -e $scene ]] || scene=$(compgen -G "${scene%.lua}.*" | grep -E '\.(rdp|shader_test)$')
        grep -q 'expect_error *=' "$scene" && continue
        frame=()
        [[ $name != *@* ]] || frame=(--frame "${name##*@}")
        "$build/rastergate" record "$scene" "${frame[@]}" -o "$guest/cases/${name//\//.}"
    done
    for scene in bench/*.lua; do
        "$build/rastergate" record "$scene" -o "$guest/${scene%.lua}"
    done
    mkdir "$guest/random"
    "$build/avx512/random-frames" "$guest/random" "$random_frames"
}

# Both machines run `digests PIPELINE ENGINE THREADS`, whose last run takes the threads.
add_programs() {
    cp "$build/avx512/digest" /bin/busybox "$guest"
    cat > "$guest/digests" <<'END'
./digest "$1" "$2" 1 cases/* random/* bench/* && ./digest "$1" "$2" "$3" random/*
END
    install /dev/stdin "$guest/init" <<'END'
#!/busybox sh
/busybox mount -t devtmpfs none /dev
{
    /busybox stty raw 115200
    ./digest avx512 interpreter 1 && /busybox sh digests avx512 interpreter 2 &&
        /busybox sh digests avx512 compiler 2 || echo "ended with status $?"
    /busybox stty raw # waits until all is sent
} <> /dev/ttyS1 >&0 2>&0
/busybox reboot -f
END
}

make_boot_disc() {
    local disc=$scratch/disc
    mkdir "$disc"
    cp /usr/lib/ISOLINUX/isolinux.bin /usr/lib/syslinux/modules/bios/ldlinux.c32 "$disc"
    cp "$kernel" "$disc/vmlinuz"
    (cd "$guest" && find . | cpio --quiet -o -H newc) > "$disc/initrd"
    echo "default /vmlinuz initrd=/initrd $kernel_options" > "$disc/isolinux.cfg"
    xorriso -report_about sorry -as mkisofs -o "$scratch/boot.iso" -b isolinux.bin -no-emul-boot \
        -boot-load-size 4 -boot-info-table "$disc"
}

run_bochs() {
    cat > "$scratch/bochsrc" <<END
cpu: model=corei7_skylake_x, ips=50000000, reset_on_triple_fault=0
memory: guest=512, host=512
romimage: file=/usr/share/bochs/BIOS-bochs-latest, options=fastboot
vgaromimage: file=/usr/share/vgabios/vgabios.bin
ata0-master: type=cdrom, path="$scratch/boot.iso", status=inserted
boot: cdrom
com1: enabled=1, mode=file, dev="$logs/console.txt"
com2: enabled=1, mode=file, dev="$logs/avx512.txt"
display_library: term
sound: driver=dummy
panic: action=fatal
error: action=ignore
END
    rm -f "$logs/console.txt"
    : > "$logs/avx512.txt"
    # Debian's Bochs starts in its debugger, and its status is 1 even after a good run.
    TERM=dumb timeout --foreground --signal=KILL "$time_limit" bochs -f "$scratch/bochsrc" \
        <<< continue &> "$logs/bochs.txt" || true
}

[[ $(uname -m) == x86_64 ]] || fail "this needs an x86-64 machine"
dpkg --status "${packages[@]}" &> /dev/null || fail "this needs: apt-get install ${packages[*]}"
record_frames
add_programs
(cd "$guest" && ./busybox sh digests scalar interpreter 1) > "$scratch/frames.txt"
"$guest/digest" scalar interpreter 1 | cat - "$scratch/frames.txt" "$scratch/frames.txt" > "$logs/scalar.txt"
make_boot_disc
echo "Running Bochs; its results arrive in $logs/avx512.txt."
run_bochs

grep -m 40 -vxFf "$logs/scalar.txt" "$logs/avx512.txt" || true
cmp -s "$logs/scalar.txt" "$logs/avx512.txt" || fail "avx512 differs from scalar, or did not finish; see $logs"
echo "avx512 (emulated) agrees with scalar on these; a frame counts once for each engine and thread count:"
cut -d/ -f1 "$logs/avx512.txt" | sort | uniq -c
