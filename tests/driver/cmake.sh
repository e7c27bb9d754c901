#!/usr/bin/env bash
# CMake accepts accc and finds its OpenACC, also when C++ does the link.
# shellcheck source=tests/driver/parts/common.sh
source "$ACCC_SOURCE_DIR/tests/driver/parts/common.sh"

require cmake make c++

echo 'extern "C" int entry(); int main() { return entry(); }' >main.cpp
cat >CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.18)
project(sample C CXX)
find_package(OpenACC)
message(STATUS "OpenACC of ${OpenACC_C_SPEC_DATE}")
add_library(routines STATIC weigh.c halve.c)
add_executable(caller caller.c)
target_link_libraries(caller routines OpenACC::OpenACC_C)

set(CMAKE_C_USE_IMPLICIT_LINK_DIRECTORIES_IN_RUNTIME_PATH ON)
add_executable(mixed main.cpp sum.c)
set_source_files_properties(sum.c PROPERTIES COMPILE_DEFINITIONS main=entry)
END
cmake -S . -B build -G 'Unix Makefiles' -DCMAKE_C_COMPILER=accc -DCMAKE_BUILD_TYPE=Release >configure.txt
check_contains configure.txt 'OpenACC of 202211'
check_silent cmake --build build --parallel 2
check_sum build/caller
check_sum build/mixed
