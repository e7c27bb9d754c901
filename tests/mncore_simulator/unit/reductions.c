/* The reduction tree at each level, with each operator. */
#include "machine.h"

#include <string.h>

enum { SUM_ROUNDS = 20 };

typedef struct Reducer {
    char name[8];
    int bits;
} Reducer;

#define IS(text) (strcmp(reducer.name + 1, text) == 0)

static Number tree_sum(const uint64_t numbers[], int count, int bits) {
    Number sum = {0, decode(0, bits).scale - 3, false};
    for (int i = 0; i < count; i++) {
        Number number = decode(numbers[i], bits);
        sum.scale = number.scale - 3 > sum.scale ? number.scale - 3 : sum.scale;
        if (number.infinite && !(sum.infinite && sum.significand > 0))
            sum = (Number){number.significand, sum.scale, true};
    }
    for (int i = 0; i < count && !sum.infinite; i++) {
        Number number = decode(numbers[i], bits);
        sum.significand += divided_by_power_of_two(8 * number.significand, sum.scale + 3 - number.scale);
    }
    return sum;
}

static bool is_below(uint64_t a, uint64_t b, int bits) {
    return a >> (bits - 1) != b >> (bits - 1) ? a > b : a >> (bits - 1) ? a > b : a < b;
}

static uint64_t stage(Reducer reducer, const uint64_t numbers[], int count) {
    if (IS("fadd"))
        return encode(tree_sum(numbers, count, reducer.bits), reducer.bits);
    uint64_t a = IS("and") || IS("or") ? !!numbers[0] : numbers[0];
    for (int i = 1; i < count; i++) {
        uint64_t b = numbers[i];
        if (IS("max") || IS("min"))
            a = is_below(a, b, reducer.bits) == IS("max") ? b : a;
        else
            a = IS("iadd") ? a + b : IS("band") ? a & b : IS("bor") ? a | b : IS("and") ? a && b : a || b;
    }
    return a & ones(reducer.bits);
}

/* Reduces `count` long words, `step` apart, in stages of `width` and then the rest. Halves that leave the PEs are added
 * as singles. */
static uint64_t reduced(Reducer reducer, const uint64_t *first, int step, int count, int width, bool from_pes) {
    bool as_singles = from_pes && IS("fadd") && reducer.bits == 16;
    uint64_t result = 0;
    for (int part = 0; part < 64 / reducer.bits; part++) {
        uint64_t numbers[16] = {0};
        for (int i = 0; i < count; i++) {
            numbers[i] = element(first[i * step], part, reducer.bits);
            numbers[i] = as_singles ? encode(decode(numbers[i], 16), 32) : numbers[i];
        }
        for (int i = 0; width < count && i < count / width; i++)
            numbers[i] = stage(as_singles ? (Reducer){"ffadd", 32} : reducer, numbers + i * width, width);
        int left = width < count ? count / width : count;
        uint64_t number = as_singles ? encode(tree_sum(numbers, left, 32), 16) : stage(reducer, numbers, left);
        result |= number << (64 - reducer.bits * (part + 1));
    }
    return result;
}

/* One number near an end of the range sends its neighbours the simulator's slow way too, so some rounds have few. */
static void randomise(uint64_t *values, int count, int bits) {
    int rarity = random_below(2) ? 40 : 1000, spread = bits == 16 || random_below(2) ? 6 : fraction_bits(bits);
    for (int i = 0; i < count; i++) {
        values[i] = 0;
        for (int shift = 0; shift < 64; shift += bits)
            values[i] |= (random_below(rarity) == 0 ? wild_number(bits)
                          : random_below(12)        ? random_number(bits, spread)
                                                    : 0)
                         << shift;
    }
}

static void check_pes(Reducer reducer) {
    uint64_t values[64][4];
    randomise(values[0], 256, reducer.bits);
    put_in_pes(values[0], 4, 64, "$lm");
    run("l1bmr%s $lm0v $lb0\nl1bmr4%s $lm0v $lb16", reducer.name, reducer.name);
    const uint64_t *got = get(80, "$lb0n0c0b0");
    for (int cycle = 0; cycle < 4; cycle++)
        for (int pe = 0; pe < 4; pe++) {
            CHECK_BITS(reduced(reducer, &values[pe][cycle], 16, 16, 4, true), got[4 * cycle + pe]);
            for (int quad = 0; quad < 4; quad++)
                CHECK_BITS(reduced(reducer, &values[16 * quad + pe][cycle], 16, 4, 4, true),
                           got[16 + 16 * cycle + 4 * quad + pe]);
        }
}

static void check_l1bms(Reducer reducer) {
    uint64_t values[8][64];
    randomise(values[0], 512, reducer.bits);
    for (int l1b = 0; l1b < 8; l1b++)
        put(values[l1b], 64, "$lb0n1c1b%d", l1b);
    run("l2bmr%s $lb0 $lc0\nl2bmr%s@1/6 $lb0 $lc64\nl2bmr2%s $lb0 $lc128", reducer.name, reducer.name, reducer.name);
    const uint64_t *got = get(384, "$lc0n1c1");
    for (int i = 0; i < 64; i++) {
        CHECK_BITS(reduced(reducer, &values[0][i], 64, 8, 8, false), got[i]);
        CHECK_BITS(reduced(reducer, &values[1][i], 128, 4, 4, false), got[64 + i]);
        for (int pair = 0; pair < 4; pair++)
            CHECK_BITS(reduced(reducer, &values[2 * pair][i], 64, 2, 2, false),
                       got[128 + i / 16 * 64 + 16 * pair + i % 16]);
    }
}

static void check_l2bms(Reducer reducer, int in_group) {
    uint64_t values[16][64], pdm[128], dram[4][256];
    randomise(values[0], 1024, reducer.bits);
    for (int l2b = 0; l2b < 4 * in_group; l2b++)
        put(values[l2b], 64, "$lc0n%dc%d", l2b / in_group, l2b % in_group);
    const char *name = reducer.name;
    run("mvr%s/n64 $lc0 $p0@2\nmvr2%s/n64 $lc0@2 $p64@2\nmvr%s/n64 $lc0 $d0\nmvr2%s/n64 $lc0 $d64\n"
        "mvr4%s/n64i01 $lc0 $d128\nnop; wait i01",
        name, name, name, name, name);
    memcpy(pdm, get(128, "$p0n2"), sizeof pdm);
    memcpy(dram, get(256, "$d0"), sizeof dram);
    for (int i = 0; i < 64; i++) {
        uint64_t all = reduced(reducer, &values[0][i], 64, 4 * in_group, in_group, false);
        CHECK_BITS(all, pdm[i]);
        CHECK_BITS(all, dram[i / 16][i % 16]);
        CHECK_BITS(dram[2][64 + i], pdm[64 + i]);
        for (int group = 0; group < 4; group++)
            CHECK_BITS(reduced(reducer, &values[group * in_group][i], 64, in_group, in_group, false),
                       dram[group][64 + i]);
        for (int l2b = 0; l2b < in_group; l2b++)
            CHECK_BITS(reduced(reducer, &values[l2b][i], 64 * in_group, 4, 4, false),
                       dram[i / 16][128 + 16 * l2b + i % 16]);
    }
}

static void check_four_singles(void) {
    const uint64_t singles[] = {0x3f80000040000000, 0x40400000c0800000}, halves = 0x3e0040004100c200;
    put(singles, 2, "$lm0");
    put(&halves, 1, "$ln0");
    run("l1bmrffadd $llm0 $llb0\nl1bmrffadd $ln0e $llb32\nl1bmrffaddr $llm0 $lb64");
    const uint64_t *got = get(80, "$lb0n0c0b0");
    for (int i = 0; i < 64; i++)
        CHECK_BITS(i / 4 % 2 ? 0x42400000c2800000 : 0x4180000042000000, got[i]);
    for (int i = 64; i < 80; i++)
        CHECK_BITS(0x460048004900ca00, got[i]);
}

int main(void) {
    static const char *const names[] = {"fadd", "max", "min", "iadd", "band", "bor", "and", "or"};
    for (int generation = 1; generation <= 2; generation++) {
        start(generation);
        for (int i = 0; i < 3 * COUNT(names); i++) {
            Reducer reducer = {.bits = 64 >> i % 3};
            sprintf(reducer.name, "%c%s", (i / 3 < 3 ? "dfh" : "lis")[i % 3], names[i / 3]);
            for (int round = 0; round < (IS("fadd") ? SUM_ROUNDS : 1); round++) {
                check_pes(reducer);
                check_l1bms(reducer);
            }
            check_l2bms(reducer, generation == 1 ? 4 : 2);
        }
    }
    check_four_singles();
    return 0;
}
