// ranks: 4
#include "check.h"
#include <xmp.h>

#define ANSWER(function, ...) (answer = -99, CHECK(function(__VA_ARGS__, &answer) == 0), answer)
#define CHECK_NO_ANSWER(function, ...) CHECK(function(__VA_ARGS__, &answer) < 0)

static int answer, sizes[2] = {1, 8};
static double a[5][9][3], b[8];

#pragma xmp nodes p(2, 2)
#pragma xmp nodes odd(2) = p(2, 1:2)
#pragma xmp template t(-1:10, 4, 0:8)
#pragma xmp template later(:)
#pragma xmp distribute t(cyclic(2), *, gblock(sizes)) onto p
#pragma xmp distribute later(block) onto odd
#pragma xmp align a[i][j][*] with t(i + 1, *, j)
#pragma xmp align b[j] with t(*, *, j)
#pragma xmp shadow a[0][1:2][0]

static void of_nodes(int me) {
    CHECK_EQUAL(2, ANSWER(xmp_nodes_ndims, xmp_desc_of(p)));
    CHECK_EQUAL(me % 2 + 1, ANSWER(xmp_nodes_index, xmp_desc_of(p), 1));
    CHECK_EQUAL(me / 2, ANSWER(xmpc_nodes_index, xmp_desc_of(p), 2));
    CHECK_EQUAL(me % 2 == 1, xmp_nodes_index(xmp_desc_of(odd), 1, &answer) == 0);
    CHECK_EQUAL(2, ANSWER(xmp_nodes_size, xmp_desc_of(odd), 1));
    CHECK_EQUAL(XMP_ENTIRE_NODES, ANSWER(xmp_nodes_attr, xmp_desc_of(p)));
    CHECK_EQUAL(XMP_EQUIVALENCE_NODES, ANSWER(xmp_nodes_attr, xmp_desc_of(odd)));
    CHECK_NO_ANSWER(xmp_nodes_size, xmp_desc_of(p), 3);
    CHECK_NO_ANSWER(xmp_nodes_ndims, xmp_desc_of(t));
    xmp_desc_t parent;
    int lower[2], upper[2], step[2];
    CHECK(xmp_nodes_equiv(xmp_desc_of(odd), &parent, lower, upper, step) == 0 && parent == xmp_desc_of(p));
    CHECK(lower[0] == 2 && upper[0] == 2 && lower[1] == 1 && upper[1] == 2 && step[1] == 1);
    CHECK(xmp_nodes_equiv(xmp_desc_of(p), &parent, lower, upper, step) < 0);
}

static void of_templates(void) {
    CHECK_EQUAL(3, ANSWER(xmp_template_ndims, xmp_desc_of(t)));
    CHECK_EQUAL(-1, ANSWER(xmp_template_lbound, xmp_desc_of(t), 1));
    CHECK_EQUAL(8, ANSWER(xmp_template_ubound, xmp_desc_of(t), 3));
    CHECK_EQUAL(XMP_CYCLIC, ANSWER(xmp_dist_format, xmp_desc_of(t), 1));
    CHECK_EQUAL(XMP_NOT_DISTRIBUTED, ANSWER(xmp_dist_format, xmp_desc_of(t), 2));
    CHECK_EQUAL(2, ANSWER(xmp_dist_blocksize, xmp_desc_of(t), 1));
    CHECK_EQUAL(2, ANSWER(xmp_dist_axis, xmp_desc_of(t), 3));
    CHECK_NO_ANSWER(xmp_dist_axis, xmp_desc_of(t), 2);
    int map[2];
    CHECK(xmp_dist_gblockmap(xmp_desc_of(t), 3, map) == 0 && map[0] == 1 && map[1] == 8);
    xmp_desc_t nodes;
    CHECK(xmp_dist_nodes(xmp_desc_of(later), &nodes) == 0 && nodes == xmp_desc_of(odd));

    CHECK_EQUAL(0, ANSWER(xmp_template_fixed, xmp_desc_of(later)));
    CHECK_NO_ANSWER(xmp_template_ubound, xmp_desc_of(later), 1);
#pragma xmp template_fix later(7)
    CHECK_EQUAL(1, ANSWER(xmp_template_fixed, xmp_desc_of(later)));
    CHECK_EQUAL(4, ANSWER(xmp_dist_blocksize, xmp_desc_of(later), 1));
}

static void of_arrays(int me) {
    xmp_desc_t array = xmp_desc_of(a), template;
    CHECK(xmp_align_template(array, &template) == 0 && template == xmp_desc_of(t));
    CHECK_EQUAL(3, ANSWER(xmp_align_axis, array, 2));
    CHECK_NO_ANSWER(xmp_align_axis, array, 3);
    CHECK_EQUAL(1, ANSWER(xmp_align_offset, array, 1));
    CHECK_EQUAL(0, ANSWER(xmp_align_replicated, array, 1));
    CHECK_EQUAL(1, ANSWER(xmp_align_replicated, xmp_desc_of(b), 1));
    CHECK_EQUAL(3, ANSWER(xmp_array_ndims, array));
    CHECK_EQUAL(0, ANSWER(xmp_array_lbound, array, 1));
    CHECK_EQUAL(4, ANSWER(xmp_array_ubound, array, 1));
    CHECK_EQUAL(1, ANSWER(xmp_array_lshadow, array, 2));
    CHECK_EQUAL(2, ANSWER(xmp_array_ushadow, array, 2));
    CHECK_EQUAL(me % 2 ? 3 : 2, ANSWER(xmp_array_lsize, array, 1));
    CHECK_EQUAL(me / 2 ? 8 : 1, ANSWER(xmp_array_lsize, array, 2));
    CHECK_EQUAL(3, ANSWER(xmp_array_lda, array));
    void *address;
    CHECK(xmp_array_laddr(array, &address) == 0);
#pragma xmp task on t(5, *, 6)
    {
        int row = ANSWER(xmp_array_gtol, array, 1, 4), column = ANSWER(xmp_array_gtol, array, 2, 6);
        CHECK((double *)address + (row * 11 + column) * 3 == &a[4][6][0]);
    }
}

int main(void) {
    of_nodes(xmpc_node_num());
    of_templates();
    of_arrays(xmpc_node_num());
    double start = xmp_wtime();
    CHECK(xmp_wtick() > 0 && xmp_wtime() >= start);
    return 0;
}
