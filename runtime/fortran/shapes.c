/* What Fortran that was built with -fsanitize=acc says of its variables and loops. */
#include "runtime/devices/checked/state/shapes.h"
#include "runtime/fortran/descriptor.h"
#include "runtime/fortran/names.h"
#include "runtime/include/accc_check_abi.h"

void accc_f_shape(const Descriptor *name, const Descriptor *x, const Descriptor *lower) {
    long strides[SHAPE_MAX_RANK], lower_bounds[SHAPE_MAX_RANK];
    int rank = lower ? x->rank : 0;
    for (int i = 0; i < rank && i < SHAPE_MAX_RANK; i++) {
        strides[i] = x->dimensions[i].byte_stride;
        lower_bounds[i] = descriptor_integer(lower, i);
    }
    accc_check_fortran_shape(lasting_name(name->address, name->element_size), x->address, rank, strides, lower_bounds);
}

void accc_f_parent(const Descriptor *name, AcccInt address, AcccInt bytes) {
    shapes_remember_parent(lasting_name(name->address, name->element_size), (uintptr_t)address, (size_t)bytes);
}

void accc_f_stray_loop(const Descriptor *file, int line, const Descriptor *procedure) {
    accc_check_stray_loop(lasting_name(file->address, file->element_size), line,
                          lasting_name(procedure->address, procedure->element_size));
}
