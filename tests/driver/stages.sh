#!/usr/bin/env bash
# -E, -S, -c and -fsyntax-only stop where cc does, and give the same names.
# shellcheck source=tests/driver/parts/common.sh
source "$ACCC_SOURCE_DIR/tests/driver/parts/common.sh"

check_equal 202211 "$(echo _OPENACC | accc -E -P -)"
check_equal _OPENACC "$(echo _OPENACC | accc -fno-openacc -E -P -)"
echo '#include <openacc.h>' | accc -E - >header.i
check_contains header.i include/accc/openacc.h

accc -E sum.c -o sum.i
check_contains sum.i '#pragma acc parallel loop'
accc sum.i -o from-preprocessed
check_sum ./from-preprocessed

accc -c sum.c halve.c plain.c
test -f halve.o -a -f plain.o
accc sum.o
check_sum ./a.out

for options in -O0 '-O2 -g' '-O2 -fPIC -ffunction-sections -fdata-sections'; do
    read -ra words <<<"$options"
    accc "${words[@]}" -S sum.c
    cc -c sum.s -o assembled.o
    accc assembled.o -o assembled
    check_sum ./assembled
done
accc -S sum.c -o - | accc -x assembler - -o piped
check_sum ./piped

rm sum.o
check_silent accc -fsyntax-only sum.c
check_absent sum.o
sed 's/copyin/copyinn/' sum.c >wrong.c
check_fails 'wrong.c:10:' accc -fsyntax-only wrong.c

check_silent accc -c sum.c -o /dev/null
test -c /dev/null

accc -fno-openacc sum.c -o serial
check_equal 4950 "$(ACCC_PROFILE=serial.json ./serial)"
check_absent serial.json

echo 'int declared(void);' >precompiled.h
accc precompiled.h
test -f precompiled.h.gch
