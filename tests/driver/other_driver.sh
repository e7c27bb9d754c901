#!/usr/bin/env bash
# A link that another driver does, with --print-libs and --device-link.
# shellcheck source=tests/driver/parts/common.sh
source "$ACCC_SOURCE_DIR/tests/driver/parts/common.sh"

require c++
read -ra libraries < <(accc --print-libs)

accc -Dmain=entry -c sum.c caller.c weigh.c halve.c
printf '#include <string>\nextern "C" int entry();\nint main(int, char **v) { return std::string(v[0]).empty() + entry(); }\n' >main.cpp
c++ -c main.cpp
c++ main.o sum.o "${libraries[@]}" -o finished
check_sum ./finished

ar rcs libroutines.a weigh.o halve.o
check_fails device_link c++ main.o caller.o libroutines.a "${libraries[@]}"
accc --device-link main.o caller.o libroutines.a -o kernels.o
c++ main.o kernels.o caller.o libroutines.a "${libraries[@]}" -o unfinished
check_sum ./unfinished

accc --device-link sum.o -o nothing.o
c++ main.o nothing.o sum.o "${libraries[@]}" -o with-nothing
check_sum ./with-nothing
