/* The functions that only translated Fortran calls. accc_xmp_abi_1.f90 says what each does. */
#ifndef ACCC_RUNTIME_XMP_FORTRAN_ENTRIES_H
#define ACCC_RUNTIME_XMP_FORTRAN_ENTRIES_H

#include "runtime/fortran/descriptor.h"
#include "runtime/xmp/support/words.h"

Word accc_xmp_local_bound(const char *strings, const Word *words, Word which);
Word accc_xmp_nearest(const Object *array, Word dimension, Word index, Word is_below);
void accc_xmp_hold(Object *array, const Descriptor *data);
void accc_xmp_adopt(Object *array, const Descriptor *data);
Word accc_xmp_held_bound(const char *name, const Descriptor *data, Word which);
Word accc_xmp_held_extent(const char *name, const Descriptor *data, Word dimension);
void accc_xmp_require_contiguous(const char *name, const Descriptor *data);
Word accc_xmp_size(const Descriptor *array, int kind);
Word accc_xmp_max(Word a, Word b);
Word accc_xmp_min(Word a, Word b);
Word accc_xmp_mod(Word a, Word b);

#endif
