#!/usr/bin/env bash
# What accc-tune refuses, before it has written anything.
# shellcheck source=tests/tune/parts/helpers.sh
source "$ACCC_SOURCE_DIR/tests/tune/parts/helpers.sh"

write_program "2 1"
cp program.c original.c
ln -s program.c link.c
usual=(accc-tune -O2 program.c -o tuned.c)

accc-tune --help >help.txt
check_contains help.txt --budget=SECONDS
accc-tune --version >version.txt
check_contains version.txt "accc-tune "
check_fails "accc-tune: error: no file to tune" accc-tune -o tuned.c
check_fails "with -o" accc-tune program.c
check_fails "cannot read 'missing.c'" accc-tune missing.c -o tuned.c
check_fails "not C or Fortran source" accc-tune help.txt -o tuned.c
check_fails "never overwritten" accc-tune program.c -o ./program.c
check_fails "never overwritten" accc-tune program.c -o link.c
check_fails "never overwritten" "${usual[@]}" --log=program.c
check_fails "never overwritten" "${usual[@]}" --report link.c
echo "int size;" >size.h
echo '#include "size.h"' >includer.c
check_fails "never overwritten" accc-tune includer.c -o size.h
check_fails "need a file each" "${usual[@]}" --log=./tuned.c
check_fails "cannot write 'missing/tuned.c'" accc-tune program.c -omissing/tuned.c
check_fails "such as -c" "${usual[@]}" -c
check_fails "--budget takes a positive number, not '5m'" "${usual[@]}" --budget=5m
check_fails "--jobs takes an integer from 1" "${usual[@]}" --jobs=0
check_fails "--seed takes an integer from 0" "${usual[@]}" --seed
check_fails "--search takes genetic or exhaustive" "${usual[@]}" --search=random
check_fails "--ignore='(':" "${usual[@]}" '--ignore=('
check_fails "--build needs --run" "${usual[@]}" --build=make
printf 'int a[9];\nvoid f(void) { a[0] = 1 }\n' >broken.c
check_fails "broken.c:2:" accc-tune --count broken.c
check_fails "broken.c:2:" accc-tune -O2 broken.c -o tuned.c
check_absent tuned.c.log

check_fails "the serial program failed to build" "${usual[@]}"
check_contains stderr.txt "main"
check_fails "the serial program crashed: exit status 3" "${usual[@]}" --build='cat program.c' --run='exit 3'
check_fails "no time follows 'took'" "${usual[@]}" --build='cat program.c' --run=true --time=took
check_fails "one serial run printed 1 lines and another 2" "${usual[@]}" --build='cat program.c' --run='echo >>n; cat n'
check_fails "--build does not read the candidate" "${usual[@]}" --build="cat '$PWD/program.c'" --run=true
check_absent tuned.c

# A candidate takes the place of the link, and is not written through it.
ln -sf "$PWD/program.c" link.c
accc-tune link.c -o tuned.c --build='cat link.c' --run='echo 1' --search=exhaustive 2>messages
check_contains messages "[1/1]"
cmp program.c original.c
