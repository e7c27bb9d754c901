/* The readings of l2, l1, mab and pe, on the examples of the slides, and the automatic choice. */
#include "backends/mncore/store/layout.h"
#include "check.h"

#include <string.h>

enum { FIRST = 8192, SECOND = 4096, MAX = 0 };

static const MnGrid cube = {.rank = 3, .extents = {128, 128, 128}};

static void check_text(const char *want, const MnLayout *layout) {
    Arena arena = {0};
    Buffer text = buffer_new(&arena);
    mn_layout_describe(layout, &text);
    if (strcmp(want, text.bytes) != 0)
        fprintf(stderr, "the layout is %s, not %s\n", text.bytes, want);
    CHECK(strcmp(want, text.bytes) == 0);
    arena_free(&arena);
}

static int pe_at(int l2b, int l1b, int mab, int pe) {
    return ((l2b * 8 + l1b) * 16 + mab) * 4 + pe;
}

static void check_place(const MnLayout *layout, int pe_count, int rank, const int64_t *cell, int pe,
                        const int *within) {
    CHECK_EQUAL(rank, layout->rank);
    int64_t origin[MN_MAX_RANK] = {0};
    CHECK(mn_layout_origin(layout, pe_count, pe, origin));
    for (int d = 0; d < rank; d++)
        CHECK_EQUAL(within[d], cell[d] - origin[d]);
}

static void test_vectors(void) {
    MnWish wish = {.rank = 1, .names_level = {true, true}, .divisors = {{1}, {1}}};
    MnGrid grid = {.rank = 1, .extents = {16384}};
    MnLayout layout = mn_layout_choose(SECOND, &grid, &wish);
    check_place(&layout, SECOND, 1, (int64_t[]){5000}, pe_at(2, 3, 8, 2), (int[]){0});
    CHECK_EQUAL(2, mn_layout_choose(FIRST, &grid, &wish).axes[0].block);

    wish.divisors[MN_LEVEL_L2B][0] = 8;
    grid.extents[0] = 1024;
    layout = mn_layout_choose(FIRST, &grid, &wish);
    check_text("L2B 2, L1B 8, MAB 16, PE 4, block 1", &layout);
    CHECK(!mn_layout_origin(&layout, FIRST, 1024, (int64_t[1]){0}));
    layout = mn_layout_choose(SECOND, &grid, &wish);
    check_text("L2B 1, L1B 8, MAB 16, PE 4, block 2", &layout);
}

static void test_stencil(void) {
    const int64_t cell[] = {100, 45, 77};
    MnWish wish = {.rank = 3, .names_level = {true, true, true}, .divisors = {{4, 4, MAX}, {4, 2, MAX}, {-1, -1, -1}}};
    MnLayout layout = mn_layout_choose(FIRST, &cube, &wish);
    check_text("L2B 4x4x1, L1B 2x4x1, MAB 2x1x8, PE 2x1x2, block 4x8x8", &layout);
    check_place(&layout, FIRST, 3, cell, pe_at(13, 1, 4, 3), (int[]){0, 5, 5});

    layout = mn_layout_choose(SECOND, &cube, &wish);
    check_text("L2B 2x2x1, L1B 2x4x1, MAB 2x1x8, PE 2x2x1, block 8x8x16", &layout);
    check_place(&layout, SECOND, 3, cell, pe_at(2, 6, 4, 1), (int[]){4, 5, 13});

    wish.divisors[MN_LEVEL_L2B][1] = 2;
    layout = mn_layout_choose(SECOND, &cube, &wish);
    check_text("L2B 2x4x1, L1B 2x4x1, MAB 2x1x8, PE 2x1x2, block 8x8x8", &layout);
    check_place(&layout, SECOND, 3, cell, pe_at(5, 5, 4, 1), (int[]){4, 5, 5});

    /* Without mab, PE 21 of an L1B is row 1 and column 5 of a grid of 4 by 16. */
    wish.names_level[MN_LEVEL_MAB] = false;
    layout = mn_layout_choose(SECOND, &cube, &wish);
    check_place(&layout, SECOND, 3, (int64_t[]){8, 0, 40}, 21, (int[]){0, 0, 0});
}

static void check_overflow(int pe_count, int level, const int *divisors, bool overflows, const int *want) {
    MnWish wish = {.rank = 3};
    wish.names_level[level] = true;
    memcpy(wish.divisors[level], divisors, 3 * sizeof *divisors);
    int units[MN_MAX_RANK];
    CHECK_EQUAL(overflows, mn_wish_overflows(pe_count, &wish, level, units));
    CHECK(memcmp(units, want, 3 * sizeof *want) == 0);
}

static void test_overflows(void) {
    check_overflow(FIRST, MN_LEVEL_L2B, (int[]){2, 8, MAX}, false, (int[]){8, 2, 1});
    check_overflow(FIRST, MN_LEVEL_L2B, (int[]){2, 2, 4}, true, (int[]){2, 2, 4});
    check_overflow(FIRST, MN_LEVEL_MAB, (int[]){1, 2, 1}, true, (int[]){2, 2, 4});
    check_overflow(FIRST, MN_LEVEL_L2B, (int[]){16, MAX, MAX}, false, (int[]){1, 1, 1});
    check_overflow(SECOND, MN_LEVEL_L2B, (int[]){16, MAX, MAX}, true, (int[]){1, 1, 1});
}

static void test_automatic_choice(void) {
    MnLayout layout = mn_layout_choose(SECOND, &cube, NULL);
    for (int d = 0; d < cube.rank; d++)
        CHECK_EQUAL(8, layout.axes[d].block);

    layout = mn_layout_choose(SECOND, &(MnGrid){.rank = 1, .extents = {1400}}, NULL);
    check_place(&layout, SECOND, 1, (int64_t[]){1399}, 1399, (int[]){0});

    layout = mn_layout_choose(FIRST, &(MnGrid){.rank = 2, .extents = {5, 7}}, NULL);
    CHECK(!mn_layout_origin(&layout, FIRST, 64, (int64_t[2]){0}));

    /* An axis of three is not worth a fourth PE. */
    layout = mn_layout_choose(SECOND, &(MnGrid){.rank = 2, .extents = {409600, 3}}, NULL);
    check_text("L2B 8x1, L1B 8x1, MAB 16x1, PE 4x1, block 100x3", &layout);
}

static void test_many_axes(void) {
    MnLayout layout = mn_layout_choose(FIRST, &(MnGrid){.rank = 6, .extents = {8, 8, 8, 8, 8, 8}}, NULL);
    int bits = 0;
    for (int d = 0; d < layout.rank; d++) {
        CHECK(!(bits & mn_axis_bits(&layout, d)));
        CHECK_EQUAL(8, layout.axes[d].block * mn_axis_units(&layout.axes[d]));
        bits |= mn_axis_bits(&layout, d);
    }
    CHECK_EQUAL(FIRST - 1, bits);
}

static void test_words(void) {
    const long long words[] = {2, MN_LEVEL_L1B, 4, MAX, MN_LEVEL_COUNT, 1, 2, 0, 3};
    MnWish wish, later;
    CHECK(mn_wish_read(COUNT_OF(words), words, &wish));
    CHECK(mn_wish_read(4, (long long[]){2, MN_LEVEL_L2B, -1, -1}, &later));
    mn_wish_merge(&wish, &later);
    CHECK(wish.names_level[MN_LEVEL_L2B] && wish.names_level[MN_LEVEL_L1B] && !wish.names_level[MN_LEVEL_MAB]);
    CHECK(wish.divisors[MN_LEVEL_L1B][0] == 4 && wish.has_shadow && wish.shadow.above[1] == 3);

    CHECK(!mn_wish_read(COUNT_OF(words) - 1, words, &wish));
    CHECK(!mn_wish_read(1, (long long[]){MN_MAX_RANK + 1}, &wish));
    CHECK(!mn_wish_read(3, (long long[]){1, MN_LEVEL_PE, 3}, &wish));
    CHECK(!mn_wish_read(4, (long long[]){1, MN_LEVEL_COUNT, 1, -1}, &wish));
}

int main(void) {
    test_vectors();
    test_stencil();
    test_overflows();
    test_automatic_choice();
    test_many_axes();
    test_words();
    return 0;
}
