#!/usr/bin/env bash
# Builds accc in build/, after installing the Debian or Ubuntu packages that are missing.
set -euo pipefail

BUILD_PACKAGES=(cmake make gcc gfortran libc6-dev libisl-dev libxml2-dev zlib1g-dev ocl-icd-opencl-dev pocl-opencl-icd
    libopenmpi-dev openmpi-bin)
TEST_PACKAGES=(python3 libxml2-utils)
PACKAGING_PACKAGES=(dpkg-dev file)
TARGETS=(host cuda opencl pezy mncore)
CMAKE_OPTIONS=()

usage() {
    cat <<'END'
usage: ./build.sh demo                   build, then run NPB CG on every target
       ./build.sh test [CTEST OPTIONS]   build, then run the tests
       ./build.sh package                build, then make a .deb and a tarball in build/
END
}

is_installed() {
    dpkg-query --show --showformat='${db:Status-Status}\n' "$1" 2>/dev/null | grep -x installed >/dev/null
}

install_packages() {
    if ! command -v apt-get >/dev/null; then
        echo "This is not Debian or Ubuntu, so nothing is installed. Their names for what is needed: $*"
        return
    fi
    local package missing=() as_root=()
    for package; do
        is_installed "$package" || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    echo "Installing the missing packages: ${missing[*]}"
    if ((EUID != 0)); then
        if ! command -v sudo >/dev/null; then
            echo "There is no sudo. As root, run: apt-get install ${missing[*]}" >&2
            exit 1
        fi
        as_root=(sudo)
    fi
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

build() {
    cmake -S . -B build "${CMAKE_OPTIONS[@]}"
    cmake --build build --parallel "$(nproc)"
}

show_and_run() {
    echo "\$ $*"
    "$@"
}

demo() {
    local target
    mkdir -p build/demo
    for target in "${TARGETS[@]}"; do
        echo
        show_and_run build/bin/accc -O2 -target="$target" benchmarks/cg.c -lm -o "build/demo/cg-$target"
        show_and_run env ACC_DEVICE_TYPE="$target" "build/demo/cg-$target" S
    done
}

main() {
    cd "$(dirname "${BASH_SOURCE[0]}")"
    case ${1-} in
    demo)
        install_packages "${BUILD_PACKAGES[@]}"
        build
        demo
        ;;
    test)
        install_packages "${BUILD_PACKAGES[@]}" "${TEST_PACKAGES[@]}"
        build
        cd build
        ctest --parallel "$(nproc)" --output-on-failure --no-tests=error "${@:2}"
        ;;
    package)
        install_packages "${BUILD_PACKAGES[@]}" "${PACKAGING_PACKAGES[@]}"
        build
        cd build
        cpack
        ;;
    -h | --help)
        usage
        ;;
    *)
        usage >&2
        exit 2
        ;;
    esac
}

# .ci/run sources this file for its functions.
if [[ ${BASH_SOURCE[0]} == "$0" ]]; then
    main "$@"
fi
