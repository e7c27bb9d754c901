/* xmp_sort_up and xmp_sort_down. Each node sorts a block, and then neighbours merge and split theirs in turns, which
 * sorts the whole in as many rounds as there are nodes and needs the memory of three blocks. */
#include "runtime/include/xmp.h"
#include "runtime/xmp/communication/gmove.h"
#include "runtime/xmp/communication/operations.h"
#include "runtime/xmp/library/line.h"

#include <stdlib.h>
#include <string.h>

typedef struct Block {
    const char *next, *end;
} Block;

/* Keeps the smaller elements of the two blocks if the other node comes later, and else the larger ones. */
static void merge_with(Object *line, int other) {
    Word size = line->type.size;
    Word own_bytes = line_own_count(line) * size, other_bytes = line_count(line, other) * size;
    char *both = new_zeroed(2, own_bytes + other_bytes);
    char *merged = both + own_bytes + other_bytes;
    bool is_earlier = object_own_node(line) < other;
    Word earlier_bytes = is_earlier ? own_bytes : other_bytes;

    Operation swap = {0};
    int peer = line->nodes->group->ranks[other];
    operation_receive(&swap, is_earlier ? both + earlier_bytes : both, other_bytes, peer, TAG_EXCHANGE);
    operation_send(&swap, line->address, own_bytes, peer, TAG_EXCHANGE);
    memcpy(is_earlier ? both : both + earlier_bytes, line->address, own_bytes);
    operation_finish(&swap);

    int (*compare)(const void *, const void *) = arithmetic_of(line->type)->compare;
    Block a = {both, both + earlier_bytes}, b = {both + earlier_bytes, merged};
    for (char *next = merged; a.next < a.end || b.next < b.end; next += size) {
        Block *least = b.next == b.end || (a.next < a.end && compare(a.next, b.next) <= 0) ? &a : &b;
        memcpy(next, least->next, size);
        least->next += size;
    }
    memcpy(line->address, is_earlier ? merged : merged + earlier_bytes, own_bytes);
    free(both);
}

static void sort(Object *from, Object *to, bool is_falling) {
    Object *line = line_up(from);
    if (line->rank != 1 || !arithmetic_of(line->type)->compare)
        stop("'%s' is not a vector of integers or reals", from->name);
    qsort(line->address, line_own_count(line), line->type.size, arithmetic_of(line->type)->compare);
    int own = object_own_node(line), count = line->nodes->group->count;
    for (int round = 0; round < count; round++) {
        int other = (own + round) % 2 == 0 ? own + 1 : own - 1;
        if (other >= 0 && other < count)
            merge_with(line, other);
    }
    Side sorted = side_of(line, NULL);
    Interval bounds = line->dimensions[0].bounds;
    if (is_falling)
        sorted.section.subscripts[0].indices = triplet_between(bounds.upper, bounds.lower, -1);
    gmove(side_of(to, NULL), sorted, 0, 0);
    accc_xmp_release(line);
}

void xmp_sort_up(xmp_desc_t from, xmp_desc_t to) {
    enter_function("xmp_sort_up");
    sort(from, to, false);
}

void xmp_sort_down(xmp_desc_t from, xmp_desc_t to) {
    enter_function("xmp_sort_down");
    sort(from, to, true);
}
