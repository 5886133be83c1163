#!/bin/sh
# Usage: cross.sh BUILD_DIR
# Builds the runtime with two compilers for three processors, and checks that all hash 10,000 frames and 4,000 updates
# of animators alike.
set -eu
build=$(cd "$1" && pwd)
work=$build/verify/determinism
rm -rf "$work"
mkdir -p "$work"
cd "$(dirname "$0")/../.."

fail() {
    echo "$1: see $work" >&2
    exit 1
}

# compile NAME COMPILER [FLAGS AND FILES]
compile() {
    name=$1
    compiler=$2
    shift 2
    "$compiler" -std=c11 -D_XOPEN_SOURCE=700 -ffp-contract=off -fno-math-errno -Iinclude -Isrc -Itests \
        src/core/*.c src/core/simd/*.c src/runtime/*/*.c src/runtime/rig/*/*.c "$@" -lm -o "$work/$name"
}

compile_hasher() {
    compile "$@" tests/determinism/frame_hash.c tests/determinism/two_threads.c tests/determinism/print_hashes.c \
        tests/determinism/playback_hash.c tests/support/random_input.c tests/support/rig_scenario.c
}

# hash_with RUNNER NAME COMPILER [FLAGS]
hash_with() {
    runner=$1
    shift
    compile_hasher "$@"
    $runner "$work/$1" <"$work/packs" >"$work/$1.hashes"
}

check_arm() {
    hash_with qemu-aarch64 arm-gcc aarch64-linux-gnu-gcc -O2 -static -pthread
    hash_with qemu-aarch64 arm-clang clang -O1 -static -pthread --target=aarch64-linux-gnu
    compile_hasher arm-fused aarch64-linux-gnu-gcc -Os -static -pthread -ffp-contract=fast
    qemu-aarch64 "$work/arm-fused" <"$work/packs" 2>&1 | grep -q 'are fused' ||
        fail "lb_check_determinism() did not notice fused arithmetic"
}

check_x86() {
    [ "$(uname -m)" = x86_64 ] || fail "this check needs an x86-64 machine"
    hash_with env x86-gcc gcc -O0 -pthread
    hash_with env x86-clang clang -O3 -pthread -march=native
}

# The C library was not built for threads. Only the first thread calls it.
check_wasm() {
    hash_with "node --no-warnings --experimental-wasi-unstable-preview1 tests/determinism/run_wasm.mjs" \
        wasm-clang clang -O2 --target=wasm32-wasi -msimd128 -matomics -mbulk-memory -mmutable-globals \
        -Wl,--shared-memory,--import-memory,--no-check-features,--initial-memory=33554432,--max-memory=33554432 \
        -Wl,--export-table,--export=__stack_pointer
}

check_packing() {
    # shellcheck disable=SC2046 # find and pkg-config give several words.
    compile write-pack clang -O0 -pthread $(find src/platform src/author -name '*.c') tests/determinism/write_pack.c \
        tests/support/check.c tests/support/packs.c tests/support/random_*.c tests/support/rig_scenario.c \
        $(pkg-config --cflags --libs cmocka)
    write_rich_pack "$work/write-pack" | cmp - "$work/rich.lbp" || fail "two compilers built different packs"
}

write_rich_pack() {
    "$1" 11 16 30
}

write_rich_pack "$build/tests/write_pack" >"$work/rich.lbp"
"$build/tests/write_scenario" | cat "$work/rich.lbp" - >"$work/packs"
check_arm &
arm=$!
check_x86
check_wasm
check_packing
wait $arm

(cd "$work" && grep . ./*.hashes) | tee "$work/all"
for simd in scalar sse2 avx2 neon wasm; do
    grep -q " $simd threads=2" "$work/all" || fail "$simd did not run"
done
[ "$(cut -d' ' -f1 "$work"/*.hashes | sort -u | wc -l)" -eq 1 ] || fail "the hashes differ"
echo "one hash everywhere, one pack from two compilers, and fused arithmetic is noticed: passed"
