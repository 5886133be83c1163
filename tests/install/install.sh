#!/bin/sh
# Usage: install.sh BUILD_DIR
# Builds a separate project against Limber in every way that one can: find_package and pkg-config, each static and
# shared, and add_subdirectory. BUILD_DIR holds a finished static build.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
root=$here/../..
static_build=$(cd "$1" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export CMAKE_GENERATOR=Ninja

quietly() {
    "$@" >"$work/log" 2>&1 || { cat "$work/log" && echo "failed: $*" && exit 1; }
}

# Usage: build FOLDER SOURCE [CMAKE_FLAGS]
build() {
    folder=$1
    shift
    quietly cmake -B "$folder" -S "$@"
    quietly cmake --build "$folder"
}

# The installation is moved before it is used, since nothing in it may depend on where it lies.
check_installed() {
    kind=$1
    prefix=$work/$kind
    quietly cmake --install "$2" --prefix "$work/staged"
    mv "$work/staged" "$prefix"
    modules=$(dirname "$(find "$prefix" -name limber-tools.pc)")

    build "$work/$kind-cmake" "$here/consumer" -DCMAKE_PREFIX_PATH="$prefix"
    "$work/$kind-cmake/use_tools" "$work/arm.bvh" "$work/arm.lbp"
    "$work/$kind-cmake/use_runtime" "$work/arm.lbp"
    echo "$kind, through find_package, with each header as C++: passed"

    rm "$work/arm.lbp"
    for library in tools runtime; do
        # shellcheck disable=SC2046,SC2086 # The flags are several words.
        ${CC:-cc} -o "$work/use_$library" "$here/consumer/use_$library.c" -Wl,-rpath,"$modules/.." \
            $(PKG_CONFIG_PATH=$modules pkg-config --cflags --libs "limber-$library")
    done
    "$work/use_tools" "$work/arm.bvh" "$work/arm.lbp"
    "$work/use_runtime" "$work/arm.lbp"
    echo "$kind, through pkg-config: passed"
}

# Usage: check_exports LIBRARY HEADERS
check_exports() {
    library=$(find "$work/shared" -name "liblimber_$1.so")
    shift
    sed -n 's/^LB_API [^(]*\(lb_[a-z0-9_]*\)(.*/\1/p' "$@" | sort >"$work/declared"
    nm -D --defined-only "$library" | awk '$3 !~ /^lb_release_[0-9]/ { print $3 }' | sort >"$work/exported"
    diff -u "$work/declared" "$work/exported"
    echo "${library##*/} exports the $(wc -l <"$work/declared") functions of its headers and no others: passed"
}

# One second, in which the arm turns a quarter about Z and so carries the hand from (1, 0, 0) to (0, 1, 0).
cat >"$work/arm.bvh" <<'END'
HIERARCHY
ROOT Arm { OFFSET 0 0 0 CHANNELS 3 Zrotation Xrotation Yrotation
JOINT Hand { OFFSET 1 0 0 CHANNELS 3 Zrotation Xrotation Yrotation
End Site { OFFSET 0.1 0 0 } } }
MOTION
Frames: 2
Frame Time: 1
0 0 0 0 0 0
90 0 0 0 0 0
END

check_installed static "$static_build"
"$work/static/bin/limber" info "$work/arm.lbp" | grep -q Hand

# The command finds the studio beside itself, and the studio gets as far as asking for a display.
if [ -e "$static_build/limber-studio" ]; then
    env -i "$work/static/bin/limber" studio 2>&1 | grep -q 'needs a display'
    test -s "$work/static/share/applications/limber-studio.desktop"
    echo "the studio, through the command: passed"
fi

# Unoptimised, to be quick: linking is what is under test.
build "$work/shared-build" "$root" -DCMAKE_BUILD_TYPE=None -DBUILD_SHARED_LIBS=ON -DLIMBER_TESTS=OFF \
    -DLIMBER_EXAMPLES=OFF -DLIMBER_RENDER=OFF
check_installed shared "$work/shared-build"
"$work/shared/bin/limber" info "$work/arm.lbp" | grep -q Hand
echo "the command without the renderer: passed"

check_exports tools "$root/include/limber/document.h" "$root/include/limber/edit.h"
set --
for header in "$root"/include/limber/*.h; do
    case ${header##*/} in document.h | edit.h) ;; *) set -- "$@" "$header" ;; esac
done
check_exports runtime "$@"
nm -D --undefined-only "$(find "$work/shared" -name liblimber_tools.so)" | grep -q 'lb_release_[0-9]'
echo "the shared tools need the runtime of their own release: passed"

build "$work/embedded" "$here/consumer" -DLIMBER_SOURCE="$root" -DCMAKE_DISABLE_FIND_PACKAGE_PkgConfig=ON \
    -DCMAKE_DISABLE_FIND_PACKAGE_Threads=ON -DCMAKE_CXX_COMPILER=absent
"$work/embedded/use_runtime" "$work/arm.lbp"
echo "the runtime alone, through FetchContent, with only a C compiler: passed"
