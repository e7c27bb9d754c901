/* The MAU's vector mode, against the same arithmetic done with integers. */
#include "machine.h"

#include <string.h>

enum { PES = 512, VALUES = 4 * PES, ROUNDS = 5, SPARSE_ROUNDS = 12 };

static int length_of(Int128 value) {
    int length = 0;
    while ((value < 0 ? -value : value) >> length)
        length++;
    return length;
}

static Number product_of(Number x, Number y, int bits) {
    int inexact = bits == 64 ? 16 : bits == 32 ? 5 : 0;
    Int128 a = x.significand < 0 ? -x.significand : x.significand,
           b = y.significand < 0 ? -y.significand : y.significand;
    Int128 omitted = (a & ones(inexact)) * (b & ones(inexact));
    Int128 magnitude = omitted ? a * b - omitted + ((Int128)1 << (2 * inexact - 2)) : a * b;
    return (Number){(x.significand < 0) == (y.significand < 0) ? magnitude : -magnitude, x.scale + y.scale,
                    magnitude && (x.infinite || y.infinite)};
}

/* What falls off the low end leaves a 1 there. */
static Int128 at_scale(Number number, int scale) {
    if (number.scale >= scale)
        return number.significand * ((Int128)1 << (number.scale - scale));
    int shift = scale - number.scale < 120 ? scale - number.scale : 120;
    return number.significand >> shift | ((number.significand & (((Int128)1 << shift) - 1)) != 0);
}

static Number sum_of(Number a, Number b) {
    if (a.infinite || b.infinite)
        return a.infinite && (!b.infinite || a.significand > 0) ? a : b;
    if (!a.significand || !b.significand)
        return a.significand ? a : b;
    int a_top = a.scale + length_of(a.significand), b_top = b.scale + length_of(b.significand);
    int scale = (a_top > b_top ? a_top : b_top) - 120;
    return (Number){at_scale(a, scale) + at_scale(b, scale), scale, false};
}

static Number fused(uint64_t x, uint64_t y, uint64_t z, int bits) {
    int sum_bits = bits == 64 ? 64 : 32;
    Number product = product_of(decode(x, bits), decode(y, bits), bits), addend = decode(z, sum_bits);
    int binades = product.scale + 2 * fraction_bits(bits) - addend.scale - fraction_bits(sum_bits);
    bool lost = product.significand && !addend.infinite && binades >= (bits == 64 ? 90 : 43);
    return lost ? product : sum_of(product, addend);
}

/* Two long words for each value, of which only the addend of halves uses the second. */
static uint64_t xs[VALUES][2], ys[VALUES][2], zs[VALUES][2];

/* It often cancels the product, or is near the limit below which it is lost. */
static uint64_t random_addend(uint64_t x, uint64_t y, int bits, bool wild) {
    int sum_bits = bits == 64 ? 64 : 32;
    Number near = product_of(decode(x, bits), decode(y, bits), bits);
    int drops[] = {0, fraction_bits(sum_bits) + random_below(3), (bits == 64 ? 88 : 41) + random_below(5),
                   random_below(140) - 70};
    near.significand *= random_below(4) ? -1 : 1;
    near.scale -= drops[random_below(COUNT(drops))] / (bits == 64 || wild ? 1 : 1 + random_below(2));
    if (random_below(4))
        return encode(near, sum_bits) ^ (encode(near, sum_bits) ? random_below(4) : 0);
    return wild ? wild_number(sum_bits) : random_below(3) ? random_number(sum_bits, 20) : 0;
}

/* Numbers whose sum is seldom near a tie. */
static uint64_t plain_number(int bits) {
    return random_number(bits, 4) ^ (random_bits() & ones(fraction_bits(bits)));
}

/* Even L1Bs get ordinary numbers and zeros, and odd ones anything. One hard case sends a whole L1B the simulator's slow
 * way, so with `sparse` an L1B has only one in each cycle. */
static void fill(int bits, bool sparse) {
    int sum_bits = bits == 64 ? 64 : 32;
    memset(zs, 0, sizeof zs);
    for (int i = 0; i < VALUES; i++) {
        bool wild = i / 256 % 2;
        xs[i][0] = ys[i][0] = 0;
        for (int part = 0; part < 64 / bits; part++) {
            uint64_t x = wild               ? wild_number(bits)
                         : random_below(20) ? random_number(bits, 8)
                                            : random_bits() % 2 << (bits - 1);
            uint64_t y = wild ? wild_number(bits) : random_number(bits, 8);
            uint64_t z = random_addend(x, y, bits, wild);
            if (sparse && (i % 256 >= 4 || part > 0)) {
                x = plain_number(bits);
                y = plain_number(bits);
                z = plain_number(sum_bits);
            }
            xs[i][0] |= x << (64 - bits * (part + 1));
            ys[i][0] |= y << (64 - bits * (part + 1));
            zs[i][part * sum_bits / 64] |= z << (64 - sum_bits - part * sum_bits % 64);
        }
    }
    put_in_pes(xs[0], 8, PES, "$lm");
    put_in_pes(ys[0], 8, PES, "$ln");
    put_in_pes(zs[0], 8, PES, "$ls");
}

typedef struct Form {
    const char *line;
    int bits;
    bool has_y, has_z, negates, narrows;
    int idle_pair; /* 1 for PEs 0 and 1, and 2 for the others. */
} Form;

static uint64_t expected(Form form, int i, int part) {
    int bits = form.bits, sum_bits = bits == 64 ? 64 : 32;
    uint64_t x = form.idle_pair == i / 8 % 2 + 1 ? 0 : element(xs[i][0], part, bits);
    uint64_t y = form.has_y ? element(ys[i][0], part, bits) : number_of(1, bits);
    uint64_t z = form.has_z ? element(zs[i][part * sum_bits / 64], part % (64 / sum_bits), sum_bits) : 0;
    if (form.negates) {
        x ^= (uint64_t)1 << (bits - 1);
        z ^= (uint64_t)1 << (sum_bits - 1);
    }
    return encode(fused(x, y, z, bits), form.narrows ? sum_bits / 2 : sum_bits);
}

static void check_form(Form form) {
    run("%s $llr0v $omr1\nimm/$imr1 i\"-1\" $lr16v", form.line);
    const uint64_t *got = get(12, "$lr0n0c0");
    int out_bits = (form.bits == 64 ? 64 : 32) >> form.narrows, flag_bits = form.bits == 16 ? 16 : out_bits;
    for (int i = 0; i < VALUES; i++)
        for (int part = 0; part < 64 / form.bits; part++) {
            const uint64_t *of_pe = got + i / 4 * 12;
            uint64_t want = expected(form, i, part);
            CHECK_BITS(want, element(of_pe[i % 4 * 2 + part * out_bits / 64], part % (64 / out_bits), out_bits));
            CHECK_BITS(want >> (out_bits - 1) ? 0 : ones(flag_bits), element(of_pe[8 + i % 4], part, flag_bits));
        }
}

static void check_width(int bits, bool sparse) {
    static const Form forms[] = {
        {"dvfmau $llm0v $lln0v $lls0v", 64, true, true, false, false, 2},
        {"dvfmad -$llm0v $lln0v -$lls0v", 64, true, true, true, false, 1},
        {"dvfmaur $llm0v $lln0v $lls0v", 64, true, true, false, true, 2},
        {"dvmuld $llm0v $lln0v", 64, true, false, false, false, 1},
        {"dvadd $llm0v $lls0v", 64, false, true, false, false, 0},
        {"dvaddr $llm0v $lls0v", 64, false, true, false, true, 0},
        {"dvpassar $llm0v", 64, false, false, false, true, 0},
        {"fvfma $llm0v $lln0v $lls0v", 32, true, true, false, false, 0},
        {"fvfmar $llm0v $lln0v $lls0v", 32, true, true, false, true, 0},
        {"fvmul $llm0v $lln0v", 32, true, false, false, false, 0},
        {"fvadd -$llm0v -$lls0v", 32, false, true, true, false, 0},
        {"hvfma -$llm0v $lln0v -$lls0v", 16, true, true, true, false, 0},
        {"hvfmar $llm0v $lln0v $lls0v", 16, true, true, false, true, 0},
        {"hvmul $llm0v $lln0v", 16, true, false, false, false, 0},
        {"hvmulr $llm0v $lln0v", 16, true, false, false, true, 0},
        {"hvaddr $llm0v $lls0v", 16, false, true, false, true, 0},
        {"hvadd $llm0v $lls0v", 16, false, true, false, false, 0},
    };
    fill(bits, sparse);
    for (int i = 0; i < COUNT(forms); i++)
        if (forms[i].bits == bits)
            check_form(forms[i]);
}

static void check_known_results(void) {
    static const struct {
        const char *line;
        uint64_t x, y, z, want;
    } cases[] = {
        /* (2^20 + 1)^2 - 2^40 shows the inexact multiplier; infinity times 0 is 0. */
        {"fvfma $lm0 $ln0 $ls0", 0x498000087f800000, 0x4980000800000000, 0xd380000000000000, 0x4a00001000000000},
        {"dvadd $lm0 $ls0", 0xfff0000000000000, 0, 0x7ff0000000000001, 0x7ff0000000000000},
        {"fvpassa $lm0", 0x0000004280000000, 0, 0, 0},
        {"dvadd $m0e $s1e", 0x3fc0000000000000, 0, 0x40000000, 0x400c000000000000},
        {"fvmul $m0e $ln0", 0x3f00c10000000000, 0x4000000040000000, 0, 0x40400000c0c00000},
        {"hpassa $llm0r", 0x3fc0000040400000, 0, 0, 0x3f00410000000000},
    };
    start(2);
    for (int i = 0; i < COUNT(cases); i++) {
        put(&cases[i].x, 1, "$lm0");
        put(&cases[i].y, 1, "$ln0");
        put(&cases[i].z, 1, "$ls0");
        run("%s $lr0", cases[i].line);
        CHECK_BITS(cases[i].want, get_one("$lr0n3c1b7m15p3"));
    }
}

static void check_rounding_edges(void) {
    static const struct {
        int bits;
        double x, y, z, want;
    } cases[] = {
        /* The product is just above half the addend's last place. */
        {64, 1 + 0x1p-18, (1 - 0x1p-18 + 0x1p-36) * 0x1p-53, 1, 1 + 0x1p-52},
        {32, 1 + 0x1p-9, (1 - 0x1p-9 + 0x1p-18) * 0x1p-24, 1, 1 + 0x1p-23},
        /* Just below the range, a result is rounded before it is flushed. */
        {64, (1 + 0x1p-28) * 0x1p-511, (1 - 0x1p-28) * 0x1p-511, 0, 0x1p-1022},
        {32, (1 + 0x1p-13) * 0x1p-63, (1 - 0x1p-13) * 0x1p-63, 0, 0x1p-126},
        {32, (1 + 0x1p-12) * 0x1p-63, (1 - 0x1p-12) * 0x1p-63, 0, 0},
    };
    for (int i = 0; i < COUNT(cases); i++) {
        int bits = cases[i].bits;
        put((uint64_t[]){number_of(cases[i].x, bits)}, 1, "$lm0");
        put((uint64_t[]){number_of(cases[i].y, bits)}, 1, "$ln0");
        put((uint64_t[]){number_of(cases[i].z, bits)}, 1, "$ls0");
        run("%s $lm0 $ln0 $ls0 $lr0", bits == 64 ? "dvfmau" : "fvfma");
        CHECK_BITS(number_of(cases[i].want, bits), get_one("$lr0n0c0b0m0p0"));
    }
}

int main(void) {
    start(2);
    for (int round = 0; round < ROUNDS; round++)
        for (int bits = 64; bits >= 16; bits /= 2)
            check_width(bits, false);
    for (int round = 0; round < SPARSE_ROUNDS; round++)
        check_width(32, true);
    check_known_results();
    check_rounding_edges();
    return 0;
}
