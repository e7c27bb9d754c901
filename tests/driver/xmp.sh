#!/usr/bin/env bash
# -fxmp in the driver: its stages, its libraries, and what it says when something is missing.
# shellcheck source=tests/driver/parts/common.sh
source "$ACCC_SOURCE_DIR/tests/driver/parts/common.sh"

cat >count.c <<'END'
#include <stdio.h>
#define N 10
#pragma xmp nodes p[*]
#pragma xmp template t[N]
#pragma xmp distribute t[block] onto p
int a[N];
#pragma xmp align a[i] with t[i]
int main(void) {
    int sum = 0, i;
#pragma xmp loop on t[i] reduction(+:sum)
#pragma acc parallel loop copy(a) reduction(+:sum)
    for (i = 0; i < N; i++)
        sum += a[i] = i;
#pragma xmp task on p[0]
    printf("%d\n", sum);
    return 0;
}
END

mkdir -p bare/bin
cp "$ACCC_BUILD_DIR/bin/accc" bare/bin
check_fails "install Open MPI" bare/bin/accc -fxmp -c count.c

need_mpi

accc -fxmp --emit=xmp count.c >translated.c
check_lacks translated.c '#pragma xmp'
check_contains translated.c '#pragma acc parallel loop copy(a[0:'
check_fails "--emit=xmp needs -fxmp" accc --emit=xmp count.c

check_silent accc -fxmp -std=c89 -pedantic -Wall -Wextra -Wshadow -Wconversion -Wvla -c count.c
check_fails "must be linked with it" accc count.o
# shellcheck disable=SC2046
cc count.o $(accc -fxmp --print-libs) -o count
check_ran_on host 45 ./count

accc -fxmp -fno-openacc count.c -o without-openacc
check_equal 45 "$(on_ranks 3 ./without-openacc)"

echo 'extern int a[10]; int first(void) { return a[0]; }' >unaware.c
check_fails "undefined reference to \`a'" accc -fxmp count.o unaware.c

# A warning from the preprocessor makes GCC expand the macros, but not those in these directives.
{ echo '#warning expanded'; cat count.c; } >warns.c
accc -fxmp -fsyntax-only warns.c 2>stderr.txt
check_contains stderr.txt expanded

cat >own.c <<'END'
#include <mpi.h>
#include <stdio.h>
#include <xmp.h>
#pragma xmp nodes p[*]
int main(int argc, char **argv) {
    int size = 0;
    MPI_Init(&argc, &argv);
#pragma xmp task on p[1:]
    MPI_Comm_size(xmp_get_mpi_comm(), &size);
    printf("%d\n", size);
    return MPI_Finalize();
}
END
accc -fxmp own.c -o own
check_equal "0 2 2" "$(on_ranks 3 ./own | sort | xargs)"

echo '#pragma xmp nodes p[*]' >other.cpp
check_fails "other.cpp:1:1: error: accc does not translate XcalableMP in C++" accc -fxmp -c other.cpp
