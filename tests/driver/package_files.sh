#!/usr/bin/env bash
# pkg-config and find_package(accc) lead to an installed tree that has been moved.
# shellcheck source=tests/driver/parts/common.sh
source "$ACCC_SOURCE_DIR/tests/driver/parts/common.sh"

require cmake make

cmake --install "$ACCC_BUILD_DIR" --prefix "$PWD/first" >install.txt
mv first moved
echo '#include <openacc.h>
int entry(void);
int main(void) { return acc_get_device_type() != acc_device_host || entry(); }' >main.c

cat >CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.18)
project(sample NONE)
find_package(accc 0.1 REQUIRED ${PARTS})
set(CMAKE_C_COMPILER ${accc_C_COMPILER})
enable_language(C)
add_executable(sample main.c sum.c)
set_source_files_properties(sum.c PROPERTIES COMPILE_DEFINITIONS main=entry)
target_link_libraries(sample accc::runtime accc::pzcl)
END
check_fails 'This accc has no Cobol' cmake -S . -B refused -DCMAKE_PREFIX_PATH="$PWD/moved" -DPARTS=Cobol >configure.txt
check_silent cmake -S . -B build -G 'Unix Makefiles' -DCMAKE_PREFIX_PATH="$PWD/moved" >configure.txt
check_contains configure.txt "$PWD/moved/bin/accc"
check_silent cmake --build build >build.txt
check_sum build/sample

command -v pkg-config >/dev/null || exit 0
export PKG_CONFIG_PATH=$PWD/moved/lib/pkgconfig
"$(pkg-config --variable=accc accc)" -Dmain=entry -c sum.c
read -ra options < <(pkg-config --cflags --libs accc)
cc main.c sum.o "${options[@]}" -o by-cc
check_sum ./by-cc
ldd by-cc >libraries.txt
check_contains libraries.txt "=> $PWD/moved/lib"
