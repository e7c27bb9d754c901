/* Measures what a cube of doubles with a halo of 1 costs on 1, 2, 4, ... of the ranks, and checks it against the least
 * that the layout allows: one message to each neighbour across a face, and each halo element once. */
#include "accc_xmp_abi.h"
#include "check.h"
#include "traffic.h"
#include "xmp.h"

#include <malloc.h>

typedef AcccXmpWord Word;

enum { SIDE = 128, RANK = 3 };

typedef struct Grid {
    Word parts[RANK];
} Grid;

static Word heap_bytes(void) {
    struct mallinfo2 heap = mallinfo2();
    return (Word)heap.uordblks + (Word)heap.hblkhd;
}

static AcccXmpObject *new_cube(AcccXmpObject *nodes, const char *name, Word format, Word shadow) {
    const Word bounds[] = {1, SIDE, 1, SIDE, 1, SIDE};
    Word layout[RANK * ACCC_XMP_LAYOUT_WORDS];
    AcccXmpObject *template = accc_xmp_template("t", RANK);
    accc_xmp_template_bounds(template, bounds);
    accc_xmp_distribute(template, nodes, (Word[]){format, 0, format, 0, format, 0});
    AcccXmpObject *cube =
        accc_xmp_align(name, template, RANK, (Word[]){0, 0, 1, 0, 2, 0}, ACCC_XMP_REAL, sizeof(double));
    accc_xmp_shadow(cube, (Word[]){shadow, shadow, shadow, shadow, shadow, shadow});
    accc_xmp_shape(cube, bounds, layout);
    accc_xmp_allocate(cube);
    accc_xmp_release(template);
    return cube;
}

static Word combined(Word value, Word operation) {
    accc_xmp_reduce(&value, 1, ACCC_XMP_SIGNED, sizeof value, operation, NULL, NULL, 0, 0);
    return value;
}

static Traffic reflect_traffic(AcccXmpObject *cube, Word flags) {
    traffic_take();
    accc_xmp_reflect(cube, NULL, flags, 1);
    accc_xmp_wait(1);
    Traffic own = traffic_take();
    Word messages = combined(own.sent_messages, ACCC_XMP_SUM);
    return (Traffic){.sent_messages = messages, .sent_bytes = combined(own.sent_bytes, ACCC_XMP_SUM)};
}

/* Summed over all nodes. Along a dimension, each cut makes two neighbours and two layers of halo. */
static Traffic check_reflects(AcccXmpObject *cube, Grid grid, Word count) {
    Word face_neighbours = 0, neighbourhoods = 1, face_cells = 0, cells = 1;
    for (int d = 0; d < RANK; d++) {
        Word layers = 2 * (grid.parts[d] - 1);
        face_neighbours += layers * count / grid.parts[d];
        neighbourhoods *= grid.parts[d] + layers;
        face_cells += layers * SIDE * SIDE;
        cells *= SIDE + layers;
    }
    Word halo_bytes = (cells - SIDE * SIDE * SIDE) * (Word)sizeof(double);
    Traffic orthogonal = reflect_traffic(cube, ACCC_XMP_ORTHOGONAL);
    CHECK_EQUAL(face_neighbours, orthogonal.sent_messages);
    CHECK_EQUAL(face_cells * sizeof(double), orthogonal.sent_bytes);
    Traffic asynchronous = reflect_traffic(cube, ACCC_XMP_ASYNC);
    CHECK_EQUAL(neighbourhoods - count, asynchronous.sent_messages);
    CHECK_EQUAL(halo_bytes, asynchronous.sent_bytes);
    Traffic plain = reflect_traffic(cube, 0);
    CHECK_EQUAL(face_neighbours, plain.sent_messages);
    CHECK_EQUAL(halo_bytes, plain.sent_bytes);
    return plain;
}

/* From block to cyclic, a node keeps a share of its part and gets the rest from all the others. */
static Word check_gmove(AcccXmpObject *nodes, AcccXmpObject *cube, Word count) {
    AcccXmpObject *dealt = new_cube(nodes, "dealt", ACCC_XMP_CYCLIC, 0);
    traffic_take();
    accc_xmp_gmove(dealt, NULL, cube, NULL, 0, 0);
    Traffic own = traffic_take();
    Word part = SIDE * SIDE * SIDE / count * (Word)sizeof(double);
    Word moved = part - part / count;
    CHECK_EQUAL(count - 1, own.sent_messages);
    CHECK_EQUAL(moved, own.sent_bytes);
    CHECK_EQUAL(moved, own.received_bytes);
    accc_xmp_release(dealt);
    return own.received_bytes;
}

static void measure(Grid grid, Word count) {
    AcccXmpObject *nodes = accc_xmp_nodes("p", RANK, grid.parts, ACCC_XMP_OF_EXECUTING, NULL, NULL);
    Word before = heap_bytes();
    AcccXmpObject *cube = new_cube(nodes, "cube", ACCC_XMP_BLOCK, 1);
    Word memory = combined(heap_bytes() - before, ACCC_XMP_MAX);
    Word held = sizeof(double);
    for (int d = 0; d < RANK; d++)
        held *= SIDE / grid.parts[d] + 2;
    CHECK(memory >= held && memory < held + 16384);
    Traffic reflect = check_reflects(cube, grid, count);
    Word moved = check_gmove(nodes, cube, count);
    if (xmp_node_num() == 1)
        printf("%5lld  %lldx%lldx%lld %15lld %17lld %14lld %21lld\n", count, grid.parts[0], grid.parts[1],
               grid.parts[2], memory, reflect.sent_messages, reflect.sent_bytes, moved);
    accc_xmp_release(cube);
    accc_xmp_release(nodes);
}

int main(void) {
    accc_xmp_at(__FILE__, __LINE__);
    if (xmp_node_num() == 1)
        puts("ranks   grid  bytes per rank  reflect messages  reflect bytes  gmove bytes per rank");
    AcccXmpObject *all = accc_xmp_nodes("all", 1, &(Word){ACCC_XMP_ANY_EXTENT}, ACCC_XMP_OF_ALL, NULL, NULL);
    Grid grid = {{1, 1, 1}};
    for (int count = 1, turn = 0; count <= xmp_all_num_nodes(); count *= 2, turn++) {
        if (accc_xmp_enter(all, (Word[]){0, 1, count, 1})) {
            measure(grid, count);
            accc_xmp_leave();
        }
        grid.parts[RANK - 1 - turn % RANK] *= 2;
    }
    accc_xmp_release(all);
    return 0;
}
