/* What translated Fortran asks about an array. Programs may give the intrinsics' names another meaning. */
#include "runtime/core/failure.h"
#include "runtime/fortran/descriptor.h"

AcccInt accc_f_exists(const Descriptor *x) {
    return x && x->address;
}

AcccInt accc_f_extent(const Descriptor *x, int dimension) {
    AcccInt extent = accc_f_exists(x) ? x->dimensions[dimension - 1].extent : 0;
    return extent > 0 ? extent : 0;
}

AcccInt accc_f_stride(const Descriptor *x, int dimension) {
    if (!accc_f_exists(x) || x->element_size == 0)
        return 0;
    AcccInt bytes = x->dimensions[dimension - 1].byte_stride, element_size = (AcccInt)x->element_size;
    if (bytes % element_size != 0 && accc_f_extent(x, dimension) > 1)
        fail("a region cannot use an array whose elements of %lld bytes lie %lld bytes apart", element_size, bytes);
    return bytes / element_size;
}
