/* What each fuzzer defines, for libFuzzer or for replay.c to call. */
#ifndef ACCC_TESTS_FUZZ_FUZZER_H
#define ACCC_TESTS_FUZZ_FUZZER_H

#include <stddef.h>
#include <stdint.h>

/* Gives the bytes to a parser, frees what that took, and returns 0. A fault is a crash or a sanitizer's report. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#endif
