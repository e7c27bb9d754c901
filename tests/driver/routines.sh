#!/usr/bin/env bash
# Kernels that call routines in other files are finished at link time.
# shellcheck source=tests/driver/parts/common.sh
source "$ACCC_SOURCE_DIR/tests/driver/parts/common.sh"

accc -target=pezy -c caller.c weigh.c halve.c
check_silent accc caller.o weigh.o halve.o -o objects
check_ran_on pezy 4950 ./objects

# No host code calls weigh, and the members are in separate archives.
ar rcs libweigh.a weigh.o
ar rcs libhalve.a halve.o
check_silent accc caller.o -L. -lweigh libhalve.a -o archives
check_ran_on pezy 4950 ./archives

accc -fPIC -Dmain=entry -shared caller.c weigh.c halve.c -o libwhole.so
echo 'int entry(void); int main(void) { return entry(); }' >starter.c
cc starter.c ./libwhole.so -o shared
check_sum ./shared

check_fails caller.c:11: accc caller.o -o missing
check_contains stderr.txt weigh
check_absent missing
echo 'int weigh(int number) { return number; }' >ordinary.c
check_fails caller.c:11: accc caller.o ordinary.c -o host-only

echo 'int absent(void); int call(void) { return absent(); }' >undefined.c
check_fails absent accc caller.o weigh.o halve.o undefined.c -o undefined
check_count 1 stderr.txt 'undefined reference'
check_absent undefined

# A routine that only host code calls may come from anywhere.
sed '/pragma acc parallel/d' caller.c >host_caller.c
cc -fPIC -shared ordinary.c -o libordinary.so
accc host_caller.c ./libordinary.so -o host-caller
check_equal 4950 "$(./host-caller)"

printf 'ACCC\377\0\0\0%016d' 0 >future.bin
objcopy --update-section .accc.units=future.bin halve.o
check_fails 'another version of accc' accc caller.o weigh.o halve.o
