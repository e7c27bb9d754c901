/* What the fuzzers of Fortran source and of module files share. An input of either is a source, then a form feed on a
 * line of its own, then a second file. */
#ifndef ACCC_TESTS_FUZZ_FORTRAN_INPUT_H
#define ACCC_TESTS_FUZZ_FORTRAN_INPUT_H

#include "xcodeml/support/buffer.h"

#include <stdint.h>

typedef struct FortranInput {
    Buffer source, second_file;
} FortranInput;

FortranInput fortran_input_split(Arena *arena, const uint8_t *data, size_t size);

/* Takes the source through the front end and the translator. Words on its first line, such as `fixed` and `xmp`, stand
 * for options. The second file is the only one that it can include, as part.inc. `module_folder` may be NULL. */
void fortran_input_translate(Arena *arena, const FortranInput *input, const char *module_folder);

#endif
