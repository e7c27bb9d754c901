/* What translated Fortran asks about an array, where Fortran 95 has no intrinsic for it. */
#include "runtime/core/support/failure.h"
#include "runtime/fortran/descriptor.h"

AcccInt accc_f_stride(const Descriptor *x, int dimension) {
    if (!x || !x->address || x->element_size == 0)
        return 0;
    AcccInt bytes = x->dimensions[dimension - 1].byte_stride, element_size = (AcccInt)x->element_size;
    if (bytes % element_size != 0 && x->dimensions[dimension - 1].extent > 1)
        fail("a region cannot use an array whose elements of %lld bytes lie %lld bytes apart", element_size, bytes);
    return bytes / element_size;
}
