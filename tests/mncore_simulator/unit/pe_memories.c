/* Addresses, masks and forwarding in the PEs. */
#include "machine.h"

#include <string.h>

#define PE "n1c0b2m3p1"

static uint64_t stored(int long_word) {
    return 0xa0000000b0000000 + 0x100000001 * (uint64_t)long_word;
}

static void start_filled(void) {
    uint64_t values[16];
    for (int i = 0; i < COUNT(values); i++)
        values[i] = stored(i);
    start(2);
    put(values, COUNT(values), "$lm0");
}

static void check_addresses(void) {
    static const struct {
        const char *lines;
        int want[4]; /* The long words of LM0 that reach $lr0v, or -1 for 0. */
    } cases[] = {
        {"lpassa $lm8 $lr0v", {4, 4, 4, 4}},
        {"lpassa $lm2v6 $lr0v", {1, 4, 7, 10}},
        {"lpassa $lm[0,6,2,20] $lr[6,4,2,0]", {10, 1, 3, 0}},
        {"lpassa $lm4092v $lr0v", {-1, -1, 0, 1}},
        {"lpassa $lm0v $lr0", {3, -1, -1, -1}},
        {"lpassa $llm8v $llr0v", {4, 5, 6, 7}},
        {"linc $llm8v $llr0v/ll0100", {-1, -1, -2, 7}},
        {"lpassa $lm0vj1 $lr0v", {1, 2, 3, 4}},
        {"lpassa $lm0vj0 $lr0v", {0, 1, 2, 3}},
        {"imm i\"6\" $mb\nnop/2\nlpassa $lm2v $lr0v", {4, 5, 6, 7}},
        {"lpassa $peid $lmb\nnop/2\nlpassa $lm0v $lr0v", {6, 7, 8, 9}},
        {"lpassa $l1bid $t\nnop\nlpassa $lmt4v $lr0v", {3, 4, 5, 6}},
        {"lpassa $lm0v $t\nnop\nlpassa $t $lr0v", {0, 1, 2, 3}},
        {"lpassa $lm0v $lr0v\nnop\nlpassa $lr0v $lr2v", {0, 0, 1, 2}},
        {"lpassa $lm0v $nowrite\nnop\nlpassa $lm8v $ls0v; noforward\nlpassa $aluf $lr0v", {0, 1, 2, 3}},
        {"lpassa $lm0v $ln0v\nzero $lm0v\nnop/2\nlpassa $ln0v $lr0v", {0, 1, 2, 3}},
        {"maskr 21\nlpassa $lm0v $lr0v\nmask 0\nlpassa $lm0v $lr0v/0010", {-1, 1, 2, 3}},
        {"masks 16\nlpassa/0110 $lm0v $lr0v", {-1, 1, 2, -1}},
    };
    for (int i = 0; i < COUNT(cases); i++) {
        start_filled();
        run("%s", cases[i].lines);
        const uint64_t *got = get(4, "$lr0" PE);
        for (int j = 0; j < 4; j++) {
            int want = cases[i].want[j];
            CHECK_BITS(want == -2 ? stored(6) + 1 : want < 0 ? 0 : stored(want), got[j]);
        }
    }
}

static void check_words_and_masks(void) {
    static const struct {
        const char *lines;
        uint64_t high, low;
    } cases[] = {
        {"ipassa $m3 $llr0", 0xb000000100000000, 0},
        {"ipassa $m2 $r1\nipassa $m5 $r2", 0x00000000a0000001, 0xb000000200000000},
        {"lpassa $llm0 $lr0/$imr1", 0xa00000000000, 0},
        {"imm i\"-1\" $llr0/$imr1t", 0x0000ffffffff0000, UINT64_MAX},
        {"imm i\"-1\" $llr0/$llimr1", 0x00000000ffffffff, 0xffffffff00000000},
        {"imm/$llimr1 i\"-1\" $llr0", 0x00000000ffffffff, 0xffffffff00000000},
        {"imm i\"-1\" $r1/$imr1", 0x000000000000ffff, 0},
        {"lpassa $ls0 $omr2/$imr1\nimm i\"-1\" $lr0/$imr2", 0x0000ffffffff0000, 0},
        {"linc $ls0 $omr1 $lr0/$imr1\nldec $ls0 $lr2/$imr1", 0, UINT64_MAX},
    };
    for (int i = 0; i < COUNT(cases); i++) {
        start_filled();
        put((uint64_t[]){0x0001000000000001}, 1, "$ln0");
        put((uint64_t[]){0x1111a00000002222}, 1, "$lm0");
        run("spassa $ln0 $omr1\n%s", cases[i].lines);
        CHECK_BITS(cases[i].high, get_one("$lr0" PE));
        CHECK_BITS(cases[i].low, get_one("$lr2" PE));
    }
}

enum { PES = 512, SLOTS = 8 };

/* The first `pes` PEs get values of their own, and the others one value for each slot. */
static void fill(uint64_t values[PES][SLOTS], int pes, uint64_t mask, const char *memory) {
    for (int i = 0; i < PES * SLOTS; i++)
        values[i / SLOTS][i % SLOTS] = i / SLOTS <= pes ? random_bits() & mask : values[pes][i % SLOTS];
    put(values[pes], SLOTS, "%s0", memory);
    put_in_pes(values[0], SLOTS, pes, memory);
}

/* The simulator stores alike L1Bs once, so the table, the indices and the values differ in how many are alike. */
static void check_indexing(int table_pes, int index_pes, int value_pes, bool single_words) {
    static uint64_t table[PES][SLOTS], indices[PES][SLOTS], values[PES][SLOTS], before[PES][SLOTS];
    start(2);
    fill(table, table_pes, UINT64_MAX, "$lm");
    fill(indices, index_pes, 0xf000 | (2 * SLOTS - 1), "$ln");
    fill(values, value_pes, UINT64_MAX, "$ls");
    memcpy(before, table, sizeof table);
    const char *operand = single_words ? "$mt" : "$lmt";
    run("lpassa $ln0v $t\nlpassa $lm0v $lr8v\nlpassa %s $lr0v\nlpassa $ls0v %s", operand, operand);
    const uint64_t *got = get(8, "$lr0n0c0");
    for (int pe = 0; pe < PES; pe++)
        for (int cycle = 0; cycle < 4; cycle++) {
            int slot = indices[pe][cycle] / 2 % SLOTS, shift = single_words ? indices[pe][cycle] % 2 * 32 : 0;
            uint64_t bits = single_words ? ~ones(32) : UINT64_MAX;
            CHECK_BITS(before[pe][slot] << shift & bits, got[8 * pe + cycle]);
            CHECK_BITS(before[pe][cycle], got[8 * pe + 4 + cycle]);
            table[pe][slot] = (table[pe][slot] & ~(bits >> shift)) | (values[pe][cycle] & bits) >> shift;
        }
    got = get(SLOTS, "$lm0n0c0");
    for (int i = 0; i < PES * SLOTS; i++)
        CHECK_BITS(table[i / SLOTS][i % SLOTS], got[i]);
    CHECK_BITS(table[PES - 1][0], get_one("$lm0n3c1b7m15p3"));
}

int main(void) {
    check_addresses();
    check_words_and_masks();
    const int pes[] = {0, 70, 300};
    for (int i = 0; i < 27; i++)
        check_indexing(pes[i % 3], pes[i / 3 % 3], pes[i / 9], i % 2);
    return 0;
}
