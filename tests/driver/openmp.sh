#!/usr/bin/env bash
# OpenMP and OpenACC in one file, and OpenMP stays off unless it is asked for.
# shellcheck source=tests/driver/parts/common.sh
source "$ACCC_SOURCE_DIR/tests/driver/parts/common.sh"

cat >both.c <<'END'
#include <openacc.h>
#include <stdio.h>
#define THREADS 3
int main(void) {
    int threads = 0, total = 0, version = 0;
#ifdef _OPENMP
    version = 1;
#endif
#pragma omp parallel num_threads(THREADS) reduction(+ : threads)
    threads++;
#pragma acc parallel loop reduction(+ : total)
    for (int i = 0; i < 100; i++)
        total += i;
    printf("%d %d %d %d\n", version, threads, total, acc_get_device_type() != acc_device_host);
}
END
check_silent accc -target=pezy -Wall -fopenmp both.c -o with
check_ran_on pezy '1 3 4950 1' ./with

# libgomp's own acc_get_device_type would answer "host".
accc -target=pezy -fopenmp -c both.c
accc both.o -lgomp -o explicit
check_ran_on pezy '1 3 4950 1' ./explicit

accc both.c -o without
check_ran_on host '0 1 4950 0' ./without
