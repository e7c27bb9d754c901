/* Where the MVs that do not reduce put each long word. */
#include "machine.h"

enum { SIZE = 2048, TARGET = 8192 };

static int in_group;

static uint64_t label(char memory, int owner, int address) {
    return (uint64_t)memory << 48 | (uint64_t)owner << 32 | address;
}

static int owners_of(char memory) {
    return memory == 'c' ? 4 * in_group : 4;
}

static void start_labelled(int generation) {
    static uint64_t values[SIZE];
    start(generation);
    in_group = generation == 1 ? 4 : 2;
    for (const char *memory = "pdc"; *memory; memory++)
        for (int owner = 0; owner < owners_of(*memory); owner++) {
            for (int address = 0; address < SIZE; address++)
                values[address] = label(*memory, owner, address);
            if (*memory == 'c')
                put(values, SIZE, "$lc0n%dc%d", owner / in_group, owner % in_group);
            else
                put(values, SIZE, "$%c0n%d", *memory, owner);
        }
}

typedef enum Pattern { COPY, IN_EACH_GROUP, STRIPED, STRIPED_BY_L2B, DEALT, COLLECTED } Pattern;

typedef struct Case {
    const char *line; /* It writes at TARGET. */
    char from, to;
    int count; /* In each memory that it writes. */
    Pattern pattern;
    int source, offset;
    unsigned targets;
} Case;

static uint64_t expected(Case move, int owner, int i) {
    int run = i / 16, l2b = move.to == 'c' ? owner % in_group : 0, group = move.to == 'c' ? owner / in_group : owner;
    int sources = owners_of(move.from);
    switch (move.pattern) {
    case COPY:
        return label(move.from, move.source, move.offset + i);
    case IN_EACH_GROUP:
        return label(move.from, move.from == 'c' ? group * in_group + move.source : group, move.offset + i);
    case STRIPED:
        return label(move.from, run % 4, run / 4 * 16 + i % 16);
    case STRIPED_BY_L2B:
        return label(move.from, run % 4, (run / 4 * in_group + l2b) * 16 + i % 16);
    case DEALT:
        return label(move.from, move.source, (run * owners_of(move.to) + owner) * 16 + i % 16);
    default:
        return label(move.from, run % sources, run / sources * 16 + i % 16);
    }
}

static void check_case(Case move) {
    static const uint64_t zeros[SIZE + 1];
    const char *operand = move.to == 'c' ? "$lc" : move.to == 'p' ? "$p" : "$d";
    put(zeros, move.count + 1, "%s%d", operand, TARGET);
    run("%s\nnop; wait i01", move.line);
    const uint64_t *got = get(move.count + 1, "%s%d", operand, TARGET);
    for (int owner = 0; owner < owners_of(move.to); owner++)
        for (int i = 0; i <= move.count; i++)
            CHECK_BITS(i < move.count && move.targets >> owner & 1 ? expected(move, owner, i) : 0, *got++);
}

static void check_layouts(int generation) {
    start_labelled(generation);
    unsigned all = ~0U, second_of_each = in_group == 4 ? 0x2222 : 0xaa;
    const Case cases[] = {
        {"mvp/n128i01 $p5@1 $d8192@2", 'p', 'd', 128, COPY, 1, 5, 4},
        {"mvp/n64i01 $d64@3 $p8192@0", 'd', 'p', 64, COPY, 3, 64, 1},
        {"mvp/n64i01 $p0@0 $p8192@3", 'p', 'p', 64, COPY, 0, 0, 8},
        {"mvp/n128i01 $p0@0 $lc8192@2.1", 'p', 'c', 128, COPY, 0, 0, 2U << 2 * in_group},
        {"mvp/n64i01 $lc16@1.1 $d8192@0", 'c', 'd', 64, COPY, in_group + 1, 16, 1},
        {"mvp/n64i01 $d32 $lc8192@.1", 'd', 'c', 64, IN_EACH_GROUP, 0, 32, second_of_each},
        {"mvp/n64i01 $lc0@.1 $p8192", 'c', 'p', 64, IN_EACH_GROUP, 1, 0, all},
        {"mvb/n128i01 $p64@2 $lc8192", 'p', 'c', 128, COPY, 2, 64, all},
        {"mvb/n128i01 $d0 $lc8192", 'd', 'c', 128, STRIPED, 0, 0, all},
        {"mvb2/n128i01 $d0 $lc8192", 'd', 'c', 128, IN_EACH_GROUP, 0, 0, all},
        {"mvb4/n128i01 $d0 $lc8192", 'd', 'c', 128, STRIPED_BY_L2B, 0, 0, all},
        {"mvd/n128i01 $p0@1 $lc8192", 'p', 'c', 128, DEALT, 1, 0, all},
        {"mvd/n128i01 $lc0 $p8192@1", 'c', 'p', 512 * in_group, COLLECTED, 0, 0, 2},
        {"mvd/n128i01 $p0@3 $d8192", 'p', 'd', 32, DEALT, 3, 0, all},
        {"mvd/n128i01 $d0 $p8192@0", 'd', 'p', 128, COLLECTED, 0, 0, 1},
    };
    for (int i = 0; i < COUNT(cases); i++)
        check_case(cases[i]);
}

static void check_wrapping(void) {
    start_labelled(2);
    run("mvp/n64i01 $p0@0 $d536870907@1\nnop; wait i01\nmvp/n64i01 $d536870907@1 $lc32760@0.0\nnop; wait i01");
    CHECK_BITS(label('p', 0, 5), get_one("$d0n1"));
    const uint64_t *got = get(64, "$lc32760n0c0");
    for (int i = 0; i < 64; i++)
        CHECK_BITS(label('p', 0, i), got[i]);
    CHECK_BITS(0, get_one("$d300000000n2"));
}

static void check_indirection(void) {
    start_labelled(2);
    put((uint64_t[]){0x700000002, 0x900000005}, 2, "$lc0n1c1");
    run("l2bmdars $lc0@.1 $dar1023; l2bmdarw");
    run("mvp/n128nd2 $di1023@1 $p4096@0\nmvp/n64i01 $di1@1 $p4224@0\nnop; wait i01");
    const int runs[] = {7, 8, 2, 3, 9, 10, 5, 6, 9, 10, 11, 12};
    const uint64_t *got = get(192, "$p4096n0");
    for (int i = 0; i < 192; i++)
        CHECK_BITS(label('d', 1, 16 * runs[i / 16] + i % 16), got[i]);
}

int main(void) {
    check_layouts(1);
    check_layouts(2);
    check_wrapping();
    check_indirection();
    return 0;
}
