/* xmp_lib: the functions of xmp.h as external procedures, which a program may also declare by itself. Fortran counts an
 * array's dimensions from the other end. */
#include "runtime/include/xmp.h"
#include "runtime/xmp/mapping/object.h"

/* Only Fortran calls them, by the interfaces in xmp_lib.h. */
#pragma GCC diagnostic ignored "-Wmissing-prototypes"

#define PLAIN(Type, name) \
    Type name##_(void) {  \
        return name();    \
    }

PLAIN(int, xmp_node_num)
PLAIN(int, xmpc_node_num)
PLAIN(int, xmp_num_nodes)
PLAIN(int, xmp_all_node_num)
PLAIN(int, xmpc_all_node_num)
PLAIN(int, xmp_all_num_nodes)
PLAIN(double, xmp_wtime)
PLAIN(double, xmp_wtick)

int xmp_test_async_(const int *id) {
    return xmp_test_async(*id) != 0;
}

void xmp_exit_(const int *status) {
    xmp_exit(*status);
}

int xmp_get_mpi_comm_(void) {
    return accc_xmp_communicator();
}

void xmp_init_(const int *communicator) {
    accc_xmp_init(*communicator);
}

void xmp_finalize_(void) {
    xmp_finalize();
}

void xmp_init_mpi_(void) {
    xmp_init_mpi(NULL, NULL);
}

void xmp_finalize_mpi_(void) {
    xmp_finalize_mpi();
}

double xmp_gpu_share_(const xmp_desc_t *template) {
    return xmp_gpu_share(*template);
}

static int from_other_end(const Object *array, int dimension) {
    return array ? array->rank + 1 - dimension : 0;
}

#define OF_OBJECT(name)                                   \
    int name##_(const xmp_desc_t *object, void *answer) { \
        return name(*object, answer);                     \
    }
#define OF_DIMENSION(name)                                                     \
    int name##_(const xmp_desc_t *object, const int *dimension, int *answer) { \
        return name(*object, *dimension, answer);                              \
    }
#define OF_ARRAY_DIMENSION(name)                                              \
    int name##_(const xmp_desc_t *array, const int *dimension, int *answer) { \
        return name(*array, from_other_end(*array, *dimension), answer);      \
    }

OF_OBJECT(xmp_nodes_ndims)
OF_OBJECT(xmp_nodes_attr)
OF_OBJECT(xmp_template_fixed)
OF_OBJECT(xmp_template_ndims)
OF_OBJECT(xmp_dist_nodes)
OF_OBJECT(xmp_align_template)
OF_OBJECT(xmp_array_ndims)
OF_OBJECT(xmp_array_laddr)
OF_OBJECT(xmp_array_lda)
OF_DIMENSION(xmp_nodes_index)
OF_DIMENSION(xmpc_nodes_index)
OF_DIMENSION(xmp_nodes_size)
OF_DIMENSION(xmp_template_lbound)
OF_DIMENSION(xmp_template_ubound)
OF_DIMENSION(xmp_dist_format)
OF_DIMENSION(xmp_dist_blocksize)
OF_DIMENSION(xmp_dist_gblockmap)
OF_DIMENSION(xmp_dist_axis)
OF_DIMENSION(xmp_align_replicated)
OF_ARRAY_DIMENSION(xmp_align_axis)
OF_ARRAY_DIMENSION(xmp_align_offset)
OF_ARRAY_DIMENSION(xmp_array_lshadow)
OF_ARRAY_DIMENSION(xmp_array_ushadow)
OF_ARRAY_DIMENSION(xmp_array_lbound)
OF_ARRAY_DIMENSION(xmp_array_ubound)
OF_ARRAY_DIMENSION(xmp_array_lsize)

int xmp_nodes_equiv_(const xmp_desc_t *nodes, xmp_desc_t *parent, int *lower, int *upper, int *step) {
    return xmp_nodes_equiv(*nodes, parent, lower, upper, step);
}

int xmp_array_gtol_(const xmp_desc_t *array, const int *dimension, const int *global, int *local) {
    return xmp_array_gtol(*array, from_other_end(*array, *dimension), *global, local);
}

void xmp_transpose_(const xmp_desc_t *to, const xmp_desc_t *from, const int *may_change_source) {
    xmp_transpose(*to, *from, *may_change_source);
}

/* C sees each matrix transposed. */
void xmp_matmul_(const xmp_desc_t *product, const xmp_desc_t *left, const xmp_desc_t *right) {
    xmp_matmul(*product, *right, *left);
}

void xmp_pack_(const xmp_desc_t *vector, const xmp_desc_t *array, const xmp_desc_t *mask) {
    xmp_pack(*vector, *array, mask ? *mask : NULL);
}

void xmp_unpack_(const xmp_desc_t *array, const xmp_desc_t *vector, const xmp_desc_t *mask) {
    xmp_unpack(*array, *vector, mask ? *mask : NULL);
}

void xmp_sort_up_(const xmp_desc_t *from, const xmp_desc_t *to) {
    xmp_sort_up(*from, *to);
}

void xmp_sort_down_(const xmp_desc_t *from, const xmp_desc_t *to) {
    xmp_sort_down(*from, *to);
}

enum { MOST_SUBSCRIPTS = 7 };

static void collect(const char *function, const Object *array, Object **const *given, Object **subscripts) {
    enter_function(function);
    for (int d = 0; d < array->rank; d++) {
        if (d == MOST_SUBSCRIPTS || !given[d])
            stop("'%s' needs an array of subscripts for each dimension, and can have %d", array->name, MOST_SUBSCRIPTS);
        subscripts[d] = *given[d];
    }
}

void xmp_gather_(Object **to, Object **from, Object **i1, Object **i2, Object **i3, Object **i4, Object **i5,
                 Object **i6, Object **i7) {
    Object *subscripts[MOST_SUBSCRIPTS];
    collect("xmp_gather", *from, (Object * *const[]){i1, i2, i3, i4, i5, i6, i7}, subscripts);
    accc_xmp_gather(*to, *from, subscripts);
}

void xmp_scatter_(Object **to, Object **from, Object **i1, Object **i2, Object **i3, Object **i4, Object **i5,
                  Object **i6, Object **i7) {
    Object *subscripts[MOST_SUBSCRIPTS];
    collect("xmp_scatter", *to, (Object * *const[]){i1, i2, i3, i4, i5, i6, i7}, subscripts);
    accc_xmp_scatter(*to, *from, subscripts);
}
