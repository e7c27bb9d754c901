/* Every ALU operation on elements, with its flags, against its plain definition. */
#include "machine.h"

#include <math.h>
#include <string.h>

enum { PES = 128, VALUES = 4 * PES };

typedef struct Case {
    const char *name;
    int bits;
    bool is_float, is_unsigned;
} Case;

typedef struct Outcome {
    Int128 value;
    bool flag;
} Outcome;

#define IS(text) (strcmp(tried.name, text) == 0)

static Int128 integer(Case tried, uint64_t x) {
    return tried.is_unsigned || x >> (tried.bits - 1) == 0 ? (Int128)x : (Int128)x - ((Int128)1 << tried.bits);
}

static Outcome arithmetic(Case tried, Int128 exact) {
    return (Outcome){exact, tried.is_unsigned ? exact >> tried.bits == 0 : (exact >> (tried.bits - 1) & 1) == 0};
}

static uint64_t bitwise(Case tried, uint64_t x, uint64_t y) {
    int bits = tried.bits, count = (int)(y % (2 * bits));
    if (IS("bsl") || IS("bsr")) {
        for (int i = 0; i < (IS("bsl") ? count : 2 * bits - count); i++)
            x = (x << 1 | x >> (bits - 1)) & ones(bits);
        return x;
    }
    if (IS("lsl"))
        return count < bits ? x << count : 0;
    if (IS("lsr"))
        return (uint64_t)(integer(tried, x) >> count);
    return IS("and") ? x & y : IS("or") ? x | y : IS("xor") ? x ^ y : IS("not") ? ~x : IS("lnot") ? !x : x;
}

static Outcome extreme(Case tried, uint64_t x, uint64_t y) {
    long double difference = tried.is_float ? value_of(x, tried.bits) - value_of(y, tried.bits)
                                            : (long double)(integer(tried, x) - integer(tried, y));
    bool takes_x = IS("max") ? difference >= 0 : difference <= 0;
    return (Outcome){takes_x ? x : y, takes_x};
}

static Int128 to_integer(Case tried, uint64_t x) {
    long double whole = truncl(value_of(x, tried.bits)), limit = ldexpl(1, tried.bits - !tried.is_unsigned);
    whole = tried.is_unsigned ? fabsl(whole) : whole;
    return whole >= limit ? (Int128)limit - 1 : whole < -limit ? -(Int128)limit : (Int128)whole;
}

static uint64_t reciprocal_root(int bits, uint64_t x) {
    static const uint64_t table[2][16] = {{13, 11, 10, 9, 8, 7, 6, 5, 4, 4, 3, 2, 2, 1, 1, 0},
                                          {31, 30, 28, 26, 25, 23, 22, 21, 20, 19, 18, 17, 16, 15, 14, 13}};
    int fraction = fraction_bits(bits);
    uint64_t exponent = (x & ones(bits - 1)) >> fraction, constant = bits == 64 ? 1534 : bits == 32 ? 190 : 46;
    return (constant - (exponent + 1) / 2) << fraction | table[exponent % 2][x >> (fraction - 4) & 15]
                                                             << (fraction - 5);
}

static Outcome rectifier(Case tried, uint64_t x, uint64_t y) {
    uint64_t sign = (uint64_t)1 << (tried.bits - 1);
    bool leaks = tried.name[0] != 'r', passes = !(x & sign >> (!leaks && tried.name[4] ? tried.name[4] - '0' : 0));
    Number leaked = decode(y, tried.bits);
    leaked.scale += IS("lrelud") ? -1 : IS("lreluo") ? -3 : 1;
    return (Outcome){passes ? y : leaks ? encode(leaked, tried.bits) | (y & sign) : sign, passes};
}

static Outcome expected(Case tried, uint64_t x, uint64_t y) {
    int bits = tried.bits;
    if (IS("add") || IS("inc"))
        return arithmetic(tried, integer(tried, x) + (IS("add") ? integer(tried, y) : 1));
    if (IS("sub") || IS("dec"))
        return arithmetic(tried, integer(tried, x) - (IS("sub") ? integer(tried, y) : 1));
    if (IS("max") || IS("min"))
        return extreme(tried, x, y);
    if (IS("floor")) {
        long double value = value_of(x, bits);
        return (Outcome){floorl(value) == value ? x : number_of((double)floorl(value), bits), false};
    }
    if (IS("ftoi"))
        return (Outcome){to_integer(tried, x), false};
    if (IS("rsqrt"))
        return (Outcome){reciprocal_root(bits, x), x >> (bits - 1) == 0};
    if (IS("packbit"))
        return (Outcome){x << 1 | y >> (bits - 1), y >> (bits - 1) == 0};
    if (strstr(tried.name, "relu"))
        return rectifier(tried, x, y);
    uint64_t value = bitwise(tried, x, y) & ones(bits);
    return (Outcome){value, value == 0};
}

static uint64_t random_long_word(int bits) {
    uint64_t long_word = 0;
    for (int shift = 0; shift < 64; shift += bits) {
        uint64_t choices[] = {wild_number(bits), random_number(bits, bits == 16 ? 17 : bits + 1), random_below(5) - 2,
                              ones(bits - 1) + random_below(2), random_below(130)};
        long_word |= (choices[random_below(COUNT(choices))] & ones(bits)) << shift;
    }
    return long_word;
}

static uint64_t xs[VALUES], ys[VALUES];

static void check_case(Case tried, char type, bool binary) {
    run("%s%c%s $lm0v %s $lr0v $omr1\nimm/$imr1 i\"-1\" $ls0v", tried.is_unsigned ? "u" : "", type, tried.name,
        binary ? "$ln0v" : "");
    uint64_t values[VALUES];
    memcpy(values, get(4, "$lr0n0c0"), sizeof values);
    const uint64_t *flags = get(4, "$ls0n0c0");
    for (int i = 0; i < VALUES; i++)
        for (int part = 0; part < 64 / tried.bits; part++) {
            Outcome want = expected(tried, element(xs[i], part, tried.bits), element(ys[i], part, tried.bits));
            CHECK_BITS((uint64_t)want.value & ones(tried.bits), element(values[i], part, tried.bits));
            CHECK_BITS(want.flag ? ones(tried.bits) : 0, element(flags[i], part, tried.bits));
        }
}

static void check_width(int bits, char integer_type, char float_type) {
    enum { INTEGER = 1, UNSIGNED = 2, FLOAT = 4, UNSIGNED_FLOAT = 8, BINARY = 16, ORDER = INTEGER | UNSIGNED | FLOAT };
    static const struct {
        const char *name;
        int forms;
    } operations[] = {{"passa", INTEGER | FLOAT},
                      {"add", INTEGER | UNSIGNED | BINARY},
                      {"sub", INTEGER | UNSIGNED | BINARY},
                      {"inc", INTEGER | UNSIGNED},
                      {"dec", INTEGER | UNSIGNED},
                      {"and", INTEGER | BINARY},
                      {"or", INTEGER | BINARY},
                      {"xor", INTEGER | BINARY},
                      {"not", INTEGER},
                      {"lnot", INTEGER},
                      {"lsl", INTEGER | BINARY},
                      {"lsr", INTEGER | UNSIGNED | BINARY},
                      {"bsl", INTEGER | BINARY},
                      {"bsr", INTEGER | BINARY},
                      {"max", ORDER | BINARY},
                      {"min", ORDER | BINARY},
                      {"floor", FLOAT},
                      {"ftoi", FLOAT | UNSIGNED_FLOAT},
                      {"rsqrt", FLOAT},
                      {"packbit", INTEGER | FLOAT | BINARY},
                      {"relu", FLOAT | BINARY},
                      {"relu0", FLOAT | BINARY},
                      {"relu1", FLOAT | BINARY},
                      {"relu2", FLOAT | BINARY},
                      {"relu3", FLOAT | BINARY},
                      {"lrelud", FLOAT | BINARY},
                      {"lreluo", FLOAT | BINARY},
                      {"ilrelud", FLOAT | BINARY}};
    for (int i = 0; i < VALUES; i++) {
        xs[i] = random_long_word(bits);
        ys[i] = random_below(8) ? random_long_word(bits) : xs[i];
    }
    put_in_pes(xs, 4, PES, "$lm");
    put_in_pes(ys, 4, PES, "$ln");
    for (int i = 0; i < COUNT(operations); i++)
        for (int form = INTEGER; form < BINARY; form *= 2) {
            Case tried = {operations[i].name, bits, form >= FLOAT, form & (UNSIGNED | UNSIGNED_FLOAT)};
            if (operations[i].forms & form)
                check_case(tried, tried.is_float ? float_type : integer_type, operations[i].forms & BINARY);
        }
}

static void check_constants(void) {
    static const struct {
        const char *line;
        uint64_t want;
    } cases[] = {{"imm f\"1.5\"", 0x3fc000003fc00000},
                 {"immu f\"-2\"", 0xc000000000000000},
                 {"imm h\"1.5\"", 0x3f003f003f003f00},
                 {"imm i\"-2\"", 0xfffffffefffffffe},
                 {"imm us\"0xabcd\"", 0xabcdabcdabcdabcd},
                 {"zero", 0},
                 {"lpassa $l2bid", 5},
                 {"ipassa $l1bid", 0x300000003},
                 {"lpassa $mabid", 9},
                 {"spassa $peid", 0x26002600260026},
                 {"lpassa $subpeid", 2},
                 {"ipassa $msb1", 0x8000000080000000},
                 {"lpassa $peid $nowrite\nmsl $aluf", 37},
                 {"lpassa $peid $nowrite\nmsr $aluf $nowrite\nmsr $aluf", 36}};
    for (int i = 0; i < COUNT(cases); i++) {
        run("%s $lr0", cases[i].line);
        CHECK_BITS(cases[i].want, get_one("$lr0n2c1b3m9p2"));
    }
}

int main(void) {
    start(2);
    check_width(64, 'l', 'd');
    check_width(32, 'i', 'f');
    check_width(16, 's', 'h');
    check_constants();
    start(1);
    run("lpassa $l2bid $lr0");
    CHECK_BITS(15, get_one("$lr0n3c3b7m15p3"));
    return 0;
}
