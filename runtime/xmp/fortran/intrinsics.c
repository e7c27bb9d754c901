/* Stand-ins for the intrinsic functions whose names a program has given to its variables. */
#include "runtime/xmp/fortran/entries.h"

Word accc_xmp_size(const Descriptor *array, int kind) {
    (void)kind;
    Word size = 1;
    for (int d = 0; d < array->rank; d++)
        size *= larger(array->dimensions[d].extent, 0);
    return size;
}

Word accc_xmp_max(Word a, Word b) {
    return larger(a, b);
}

Word accc_xmp_min(Word a, Word b) {
    return smaller(a, b);
}

Word accc_xmp_mod(Word a, Word b) {
    return a % b;
}
