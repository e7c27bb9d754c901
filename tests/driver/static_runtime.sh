#!/usr/bin/env bash
# A program that is linked with -static-libaccc opens no file of accc's, and is otherwise like any other.
# shellcheck source=tests/driver/parts/common.sh
source "$ACCC_SOURCE_DIR/tests/driver/parts/common.sh"

# stands_alone TARGET OUTPUT PROGRAM: the loader's log names every library that it starts, on demand too.
stands_alone() {
    rm -f loader.*
    check_ran_on "$1" "$2" env ACC_DEVICE_TYPE="$1" LD_DEBUG=files LD_DEBUG_OUTPUT=loader "$3"
    grep -h 'calling init' loader.* >loaded.txt
    check_contains loaded.txt libc.so
    for library in libaccc libpzcl libmncore; do
        check_lacks loaded.txt $library
    done
}

# The runtime has functions of these names too.
echo 'int targets; void fail(void) {} void library_bind(void) {}' >names.c
accc -static-libaccc -target=host,cuda,pezy,mncore sum.c names.c -o alone
for target in host cuda pezy mncore; do
    stands_alone $target 4950 ./alone
done

# Regions in the program's earliest constructor, in a library that it links and in one that it opens.
cat >library.c <<'END'
void NAME(int *number) {
#pragma acc serial present(number[0 : 1])
    *number += 1;
}
END
cat >main.c <<'END'
#include <dlfcn.h>
#include <stdio.h>
void linked(int *number);
static int number;
__attribute__((constructor(102))) static void early(void) {
#pragma acc serial copy(number)
    number = 10;
}
int main(void) {
#pragma acc data copy(number)
    {
        linked(&number);
        ((void (*)(int *))dlsym(dlopen("./libopened.so", RTLD_NOW), "opened"))(&number);
    }
    printf("%d\n", number);
}
END
accc -target=cuda -fPIC -shared -DNAME=linked library.c -o liblinked.so
accc -target=cuda -fPIC -shared -DNAME=opened library.c -o libopened.so
accc -target=cuda -c main.c
for linker in bfd lld; do
    command -v ld.$linker >/dev/null || continue
    check_silent accc -fuse-ld=$linker -Wl,--gc-sections -static-libaccc main.o ./liblinked.so -laccc -o with-libraries
    stands_alone cuda 12 ./with-libraries
    grep -m1 '"launches"' profile.json | grep -Eq '"launches": 3\b'
done

accc -c sum.c
read -ra libraries < <(accc -static-libaccc --print-libs)
cc sum.o "${libraries[@]}" -o by-cc
stands_alone host 4950 ./by-cc

check_fails 'cannot be used with -shared' accc -static-libaccc -shared sum.o -o refused
check_fails 'cannot be used with -fuse-ld=gold' accc -static-libaccc -fuse-ld=gold sum.o -o refused
check_fails 'cannot be used with -lpzcl' accc -static-libaccc sum.o -lpzcl -o refused
check_fails 'cannot be used with -fsanitize=acc' accc -static-libaccc -fsanitize=acc sum.o -o refused
accc -fsanitize=acc -c sum.c -o checked.o
check_fails 'cannot be used with -fsanitize=acc' accc -static-libaccc checked.o -o refused
check_absent refused

if has_fortran; then
    accfc -static-libaccc sum.f90 -o fortran
    stands_alone host 4950 ./fortran
fi
if has_mpi; then
    accc -static-libaccc -fxmp distributed_sum.c -o distributed
    check_equal 4950 "$(on_ranks 2 ./distributed)"
    ldd distributed >loaded.txt
    check_lacks loaded.txt libaccc
fi
