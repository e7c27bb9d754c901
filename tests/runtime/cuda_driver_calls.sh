#!/usr/bin/env bash
# The CUDA device against a stand-in for the driver: its data is right, and a region makes few calls.
# shellcheck source=tests/support/check.sh
source "$ACCC_SOURCE_DIR/tests/support/check.sh"
tests=$ACCC_SOURCE_DIR/tests

cc -shared -fPIC "$tests/runtime/parts/fake_cuda.c" -o libcuda.so.1
export LD_LIBRARY_PATH=$PWD${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}

for program in api_present present_table_model; do
    accc -target=cuda -I"$tests/support" "$tests/runtime/$program.c" -o program
    ./program >calls.txt
    check_contains calls.txt wait
done

cat >bulk.c <<'END'
#include <openacc.h>
#include <stdlib.h>
#include <string.h>
int main(void) {
    size_t count = 5500001, size = count * sizeof(int);
    int *sent = malloc(size), *received = calloc(count + 1, sizeof(int)), *device = acc_malloc(size);
    for (size_t i = 0; i < count; i++)
        sent[i] = (int)i + 1;
    acc_memcpy_to_device(device, sent, size);
    acc_memcpy_from_device(received, device, size);
    return memcmp(sent, received, size) != 0 || received[count] != 0;
}
END
accc -target=cuda bulk.c -o bulk
ACC_NUM_CORES=4 ./bulk >calls.txt
check_equal 42 "$(grep -c copy calls.txt)"

cat >regions.c <<'END'
#include <openacc.h>
#include <stdio.h>
int main(void) {
    double a[100] = {0}, sum = 0;
    for (int round = 0; round < 2; round++) {
        printf("copies: ");
#pragma acc parallel loop copy(a)
        for (int i = 0; i < 100; i++)
            a[i]++;
        printf("reduction: ");
#pragma acc parallel loop reduction(+:sum)
        for (int i = 0; i < 100; i++)
            sum += i;
        printf("queued: ");
#pragma acc parallel loop copy(a) async(1)
        for (int i = 0; i < 100; i++)
            a[i]++;
#pragma acc wait(1) async(2)
        printf("end: ");
#pragma acc wait(2)
    }
    return !acc_get_cuda_stream(1) || !acc_get_current_cuda_context() || !acc_async_test(1);
}
END
accc -target=cuda regions.c -o regions
if ! ./regions >calls.txt 2>stderr.txt; then
    check_contains stderr.txt NVRTC
    skip "NVRTC is not installed"
fi
second_round=$(tr '\n' ' ' <calls.txt | sed 's/.*copies:/copies:/; s/launch launch/launch/')
[[ $second_round == "copies: copy launch copy wait reduction: launch wait queued: copy launch copy join end: wait "* ]] ||
    fail "the calls were: $second_round"

check_equal "copies: load ptx" "$(FAKE_REFUSES=cubin ./regions | grep load)"
check_fails "regions.c:7: error: cannot finish the work on the GPU: illegal address" env FAKE_FAULT=1 ./regions
