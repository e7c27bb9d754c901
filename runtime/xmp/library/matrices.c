/* xmp_transpose and xmp_matmul. */
#include "runtime/include/xmp.h"
#include "runtime/xmp/communication/gmove.h"
#include "runtime/xmp/mapping/array.h"

/* So much of the inner dimension is fetched at a time. It bounds the memory, and keeps a panel in the cache. */
enum { PANEL_DEPTH = 128 };

static Side matrix_side(Object *matrix) {
    Side side = side_of(matrix, NULL);
    if (matrix->rank != 2)
        stop("'%s' is not a matrix", matrix->name);
    return side;
}

static Word extent(const Object *matrix, int d) {
    return interval_length(matrix->dimensions[d].bounds);
}

void xmp_transpose(xmp_desc_t to, xmp_desc_t from, int may_change_source) {
    (void)may_change_source;
    enter_function("xmp_transpose");
    Side turned = matrix_side(from);
    turned.dimensions[0] = 1;
    turned.dimensions[1] = 0;
    gmove(matrix_side(to), turned, 0, 0);
}

/* Some of a factor's inner dimension, on all the nodes that need it for their parts of the product. */
static Object *fetch_panel(const Object *product, Object *factor, int inner, Word start, Word depth) {
    Dimension dimensions[2] = {product->dimensions[0], product->dimensions[1]};
    dimensions[inner] = dimension_whole((Interval){1, depth});
    Object *panel = array_temporary(factor->name, product->nodes, 2, dimensions, product->type);
    Side source = matrix_side(factor);
    source.section.subscripts[inner].indices = (Triplet){factor->dimensions[inner].bounds.lower + start, depth, 1};
    gmove(matrix_side(panel), source, 0, 0);
    return panel;
}

static void add_panel_product(Object *sum, const Object *columns, const Object *rows, Word depth) {
    Layout layout = array_layout(sum, object_own_node(sum));
    const Arithmetic *arithmetic = arithmetic_of(sum->type);
    Word size = sum->type.size;
    Word height = interval_length(layout.held[0]);
    for (Word j = 0; layout.count > 0 && j < interval_length(layout.held[1]); j++)
        for (Word k = 0; k < depth; k++)
            arithmetic->add_multiple(sum->address + j * height * size, rows->address + (j * depth + k) * size,
                                     columns->address + k * height * size, height);
}

void xmp_matmul(xmp_desc_t product, xmp_desc_t left, xmp_desc_t right) {
    enter_function("xmp_matmul");
    /* With the fastest dimension first, C's product is that of the factors in the other order. */
    Object *x = matrix_side(product).section.object;
    Object *a = matrix_side(right).section.object;
    Object *b = matrix_side(left).section.object;
    if (extent(a, 1) != extent(b, 0) || extent(x, 0) != extent(a, 0) || extent(x, 1) != extent(b, 1))
        stop("the shapes of '%s', '%s' and '%s' do not fit together", x->name, b->name, a->name);
    Object *sum = array_temporary(x->name, x->nodes, 2, x->dimensions, x->type);
    for (Word start = 0; start < extent(a, 1); start += PANEL_DEPTH) {
        Word depth = smaller(PANEL_DEPTH, extent(a, 1) - start);
        Object *columns = fetch_panel(x, a, 1, start, depth);
        Object *rows = fetch_panel(x, b, 0, start, depth);
        add_panel_product(sum, columns, rows, depth);
        accc_xmp_release(columns);
        accc_xmp_release(rows);
    }
    gmove_whole(x, sum);
    accc_xmp_release(sum);
}
