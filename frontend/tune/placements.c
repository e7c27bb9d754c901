#include "frontend/tune/placements.h"

#include <inttypes.h>
#include <string.h>

enum { BASE = 1000000000 };

/* Digits to that base, the lowest first. The highest is not 0. */
typedef LIST(uint32_t) Natural;

static void increment(Arena *arena, Natural *number) {
    for (int i = 0; i < number->count; i++) {
        if (++number->items[i] < BASE)
            return;
        number->items[i] = 0;
    }
    LIST_PUSH(arena, *number, 1);
}

static Natural multiply(Arena *arena, Natural left, Natural right) {
    int count = left.count + right.count;
    Natural product = {arena_alloc(arena, (size_t)count * sizeof *product.items), count, count};
    for (int i = 0; i < left.count; i++) {
        uint64_t carry = 0;
        for (int j = 0; j < right.count; j++) {
            carry += product.items[i + j] + (uint64_t)left.items[i] * right.items[j];
            product.items[i + j] = carry % BASE;
            carry /= BASE;
        }
        product.items[i + right.count] = (uint32_t)carry;
    }
    product.count -= product.items[count - 1] == 0;
    return product;
}

/* v(loop) is the product of 1 + v(child), and so is v of the whole file over its outermost loops. Going backwards, a
 * loop comes after all that it contains. */
static const char *count_placements(Arena *arena, const Space *space, bool is_writable_only) {
    int root = space->loops.count;
    Natural *within = arena_alloc(arena, ((size_t)root + 1) * sizeof *within);
    for (int i = 0; i <= root; i++)
        increment(arena, &within[i]);
    for (int i = root - 1; i >= 0; i--) {
        const TuneLoop *loop = space->loops.items[i];
        if (!is_writable_only || gene_of(space, loop, GENE_REGION) >= 0)
            increment(arena, &within[i]);
        int parent = loop->parent ? loop->parent->index : root;
        within[parent] = multiply(arena, within[parent], within[i]);
    }
    Buffer text = buffer_new(arena);
    for (int i = within[root].count - 1; i >= 0; i--)
        buffer_printf(&text, text.length ? "%09" PRIu32 : "%" PRIu32, within[root].items[i]);
    return text.bytes;
}

const char *placements_count(Arena *arena, const Space *space) {
    return count_placements(arena, space, false);
}

const char *placements_count_writable(Arena *arena, const Space *space) {
    return count_placements(arena, space, true);
}

static bool has_region_within(const Space *space, const int *choices, const TuneLoop *loop) {
    LIST_FOR (child, loop->children)
        if (choices_wrap(space, choices, child) || has_region_within(space, choices, child))
            return true;
    return false;
}

/* A loop is a wheel of an odometer: bare, then wrapped, then each placement of its children. */
static bool turn(const Space *space, int *choices, const TuneLoop *loop) {
    int gene = gene_of(space, loop, GENE_REGION);
    if (gene >= 0) {
        choices[gene] = !choices[gene] && !has_region_within(space, choices, loop);
        if (choices[gene])
            return true;
    }
    LIST_FOR (child, loop->children)
        if (turn(space, choices, child))
            return true;
    return false;
}

bool placements_next(const Space *space, int *choices) {
    LIST_FOR (loop, space->loops)
        if (!loop->parent && turn(space, choices, loop))
            return true;
    return false;
}

bool choices_wrap(const Space *space, const int *choices, const TuneLoop *loop) {
    int gene = gene_of(space, loop, GENE_REGION);
    return gene >= 0 && choices[gene];
}

bool choices_offload(const Space *space, const int *choices, const TuneLoop *loop) {
    return loop && (loop->has_directives || choices_wrap(space, choices, loop) ||
                    choices_offload(space, choices, loop->parent));
}

int *choices_new(Arena *arena, const Space *space, const int *original) {
    size_t size = (size_t)space->genes.count * sizeof *original;
    int *choices = arena_alloc(arena, size);
    return original ? memcpy(choices, original, size) : choices;
}

int gene_of(const Space *space, const TuneLoop *loop, GeneKind kind) {
    LIST_FOR (gene, space->genes)
        if (gene.loop == loop && gene.kind == kind)
            return gene_index;
    return -1;
}
