/* Fortran source in either form, and a file that it includes. */
#include "fortran_input.h"
#include "fuzzer.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Arena arena = {0};
    FortranInput input = fortran_input_split(&arena, data, size);
    fortran_input_translate(&arena, &input, NULL);
    arena_free(&arena);
    return 0;
}
