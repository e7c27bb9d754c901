/* No input of a fuzzer can have a real file opened through buffer_read_file. */
#ifndef ACCC_TESTS_FUZZ_NO_FILES_H
#define ACCC_TESTS_FUZZ_NO_FILES_H

#include <stddef.h>

/* From now on these bytes are the one file that exists. With no `path`, none does. */
void fuzz_offer_file(const char *path, const char *bytes, size_t length);

#endif
