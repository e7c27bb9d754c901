#!/usr/bin/env bash
# A file without directives costs one run of the host compiler, and gives what cc gives.
# shellcheck source=tests/driver/parts/common.sh
source "$ACCC_SOURCE_DIR/tests/driver/parts/common.sh"

cat >warns.c <<'END'
#include <assert.h>
#include <stdio.h>
int add(int acc) { int unused; return acc + 1; }
END
cc -O2 -Wall -c warns.c -o by-cc.o 2>by-cc.txt
accc -O2 -Wall -c warns.c -o by-accc.o 2>by-accc.txt
cmp by-cc.o by-accc.o
diff by-cc.txt by-accc.txt

log_host_compiler
accc -O2 -c plain.c
check_count 1 commands.txt plain.c
accc plain.o -o plain
check_equal 2 "$(wc -l <commands.txt)"
readelf -d plain >dynamic.txt
check_lacks dynamic.txt libaccc
check_lacks dynamic.txt libm.

accc -static plain.o -o static
check_equal plain "$(./static)"
