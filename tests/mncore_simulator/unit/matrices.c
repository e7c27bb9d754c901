/* Matrix mode. Small integers survive block floating point, so their products are exact. */
#include "machine.h"

#include <string.h>

enum { PES = 8, SLOTS = 16 };

/* A row of a matrix is one long word of each PE of a MAB. The second MAB is used. */
typedef struct Matrix {
    uint64_t long_words[PES][SLOTS];
    int values[16][16];
} Matrix;

static void fill(Matrix *matrix, int bits, const char *memory) {
    int in_pe = 64 / bits;
    memset(matrix, 0, sizeof *matrix);
    for (int row = 0; row < 4 * in_pe; row++)
        for (int column = 0; column < 4 * in_pe; column++) {
            matrix->values[row][column] = random_below(31) - 15;
            matrix->long_words[4 + column / in_pe][row] |= number_of(matrix->values[row][column], bits)
                                                           << (64 - bits * (column % in_pe + 1));
        }
    put_in_pes(matrix->long_words[0], SLOTS, PES, memory);
}

static void check_transpose(char type, int bits) {
    Matrix matrix;
    fill(&matrix, bits, "$lm");
    int in_pe = 64 / bits, order = 4 * in_pe, step = type == 'h' ? 8 : 4;
    const char *width = type == 'h' ? "ll" : "l";
    for (int row = 0; row < order; row += step)
        run("%cmwrite $%sm%dv $%sy%d", type, width, 2 * row, width, row);
    for (int row = 0; row < order; row += step)
        run("%cmread $%sy%d $%sr%dv", type, width, row, width, 2 * row);
    const uint64_t *got = get(order, "$lr0n0c0b0m1");
    for (int row = 0; row < order; row++)
        for (int column = 0; column < order; column++)
            CHECK_BITS(number_of(matrix.values[column][row], bits),
                       element(got[column / in_pe * order + row], column % in_pe, bits));
}

/* Singles use only the even columns. */
static void check_product(char type, int bits) {
    Matrix a, x;
    fill(&a, bits, "$lm");
    fill(&x, bits, "$ln");
    int in_pe = 64 / bits, order = 4 * in_pe, sum_bits = bits == 64 ? 64 : 32, in_long_word = 64 / sum_bits;
    const char *kept = type == 'h' ? "/7" : "";
    for (int row = 0; row < order; row += 4)
        run("%cbfn%s $lm%dv $nowrite\n%cmwrite $aluf $lx%d", type, kept, 2 * row, type, row);
    put((uint64_t[]){number_of(0.5, sum_bits) * (bits == 64 ? 1 : 0x100000001)}, 1, "$ls0");
    run("lpassa $ls0 $ls2\n%cbfn%s $ln0v $t", type, kept);
    if (type == 'd')
        run("dmfmau $lx $t -$ls0 $nowrite\ndmfmad $lx $t $mauf $llr0v");
    else
        run("%cmfma $lx $t -$lls0 $llr0v", type);
    const uint64_t *got = get(8, "$lr0n0c0b0m1");
    for (int cycle = 0; cycle < 4; cycle++)
        for (int row = 0; row < order; row++) {
            double want = -0.5;
            for (int column = 0; column < order; column += type == 'f' ? 2 : 1)
                want += a.values[row][column] * x.values[cycle][column];
            uint64_t long_word = got[row / in_pe * 8 + 2 * cycle + row % in_pe / in_long_word];
            CHECK_BITS(number_of(want, sum_bits), element(long_word, row % in_long_word, sum_bits));
        }
}

static void check_conversions(void) {
    static const struct {
        const char *opcode;
        uint64_t in[4], want[4];
    } cases[] = {
        /* The smallest loses its last bits, and zero takes the common exponent. */
        {"dbfn",
         {0x4010000000000000, 0xbff0000000000007, 0, 0x3ff000000000000c},
         {0x4018000000000000, 0xc012000000000001, 0x4010000000000000, 0x4012000000000002}},
        /* A fraction of all ones rounds up into the next binade. Each word has a block of its own. */
        {"fbfn",
         {0x3fffffff7f800000, 0x3f800000bf800000, 0, 0},
         {0x404000007f800000, 0x40200000ff800000, 0x400000007f800000, 0x400000007f800000}},
        {"gbfn",
         {0x3f8000303f800000, 0, 0, 0},
         {0x3fc000203fc00000, 0x3f8000003f800000, 0x3f8000003f800000, 0x3f8000003f800000}},
        /* 2^-7 beside 1 is extended. */
        {"hbfe/9", {0x3e00300000000000, 0, 0, 0}, {0x3f00008000000000, 0, 0, 0}},
    };
    for (int i = 0; i < COUNT(cases); i++) {
        put_in_pes(cases[i].in, 1, 4, "$lm");
        run("%s $lm0 $lr0", cases[i].opcode);
        const uint64_t *got = get(1, "$lr0n0c0b0m0");
        for (int pe = 0; pe < 4; pe++)
            CHECK_BITS(cases[i].want[pe], got[pe]);
    }
    run("hmwrite $lr0 $lx0\nhmmul $lx $lr0 $lls0");
    CHECK_BITS(number_of(1 + 0x1p-14, 32), get_one("$ls0n0c0b0m0p0") >> 32);
}

/* The matrix's first row and the vector are 2^17 and 2^18 in different columns, so the product is 0 at 2^35. */
static void check_lost_addend_bits(void) {
    static const double cases[][2] = {{1, 2}, {5, 6}, {-5, -6}, {0.75, 0}, {8, 8}};
    start(2);
    put((uint64_t[]){number_of(0x1p17, 32) << 32}, 1, "$lm0n0c0b0m0p0");
    put((uint64_t[]){number_of(0x1p18, 32)}, 1, "$ln0n0c0b0m0p0");
    run("gbfn $lm0 $nowrite\ngmwrite $aluf $lx0\ngbfn $ln0 $t");
    for (int i = 0; i < COUNT(cases); i++) {
        put((uint64_t[]){number_of(cases[i][0], 32) << 32}, 1, "$ls0");
        run("gmfma $lx $t $ls0 $lr0");
        CHECK_BITS(number_of(cases[i][1], 32), get_one("$lr0n0c0b0m0p0") >> 32);
    }
}

/* Singles of 1.5 become halves that also form a block, and count as 1 there. */
static void check_rounded_vector(void) {
    start(2);
    run("imm h\"1.5\" $nowrite\nhmwrite $aluf $lx0\nimm f\"1.5\" $nowrite\nhmmul $lx $alufr $llr0");
    CHECK_BITS(number_of(16, 32), get_one("$lr0n0c0b0m0p0") >> 32);
}

static void check_unfit_factors(void) {
    static const char *const cases[][2] = {
        {"dmmulu $lx $lm0 $lr0", "f:1:12: error: this factor is not in block floating point"},
        {"dmwrite $lm0 $ly0\ndmmuld $ly $ln0 $lr0", "f:2:8: error: this factor is not in block floating point"},
        {"hmmul $lx $lm2 $lr0", "f:1:11: error: this factor is not in block floating point"},
    };
    for (int i = 0; i < COUNT(cases); i++) {
        Mncore *machine = start(2);
        put((uint64_t[]){number_of(1, 64), 0x3e00400000000000}, 2, "$lm0n2c1b3m4p1");
        put((uint64_t[]){7}, 1, "$lr0");
        MncoreError error;
        CHECK(!mncore_feed(machine, cases[i][0], strlen(cases[i][0]), "f", 1, &error));
        CHECK(strstr(error.text, cases[i][1]) == error.text);
        CHECK_BITS(7, get_one("$lr0n0c0b0m0p0"));
    }
}

int main(void) {
    start(2);
    for (int i = 0; i < 4; i++) {
        int bits = (int[]){64, 32, 32, 16}[i];
        check_transpose("dfgh"[i], bits);
        check_product("dfgh"[i], bits);
    }
    check_conversions();
    check_lost_addend_bits();
    check_rounded_vector();
    check_unfit_factors();
    return 0;
}
