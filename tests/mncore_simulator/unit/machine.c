#include "machine.h"

#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <string.h>

static Mncore *machine;
static int group_l2bs;
static FILE *dumps;
static char *dump_text, last_run[1024];
static size_t dump_size;

#define FORMAT_INTO(text, format)                                                  \
    do {                                                                           \
        va_list arguments;                                                         \
        va_start(arguments, format);                                               \
        CHECK(vsnprintf(text, sizeof text, format, arguments) < (int)sizeof text); \
        va_end(arguments);                                                         \
    } while (0)

Mncore *start(int generation) {
    MncoreError error;
    mncore_close(machine);
    dumps = dumps ? dumps : open_memstream(&dump_text, &dump_size);
    machine = mncore_open(&(MncoreOptions){.generation = generation, .flat = true, .dumps = dumps}, &error);
    group_l2bs = generation == 1 ? 4 : 2;
    CHECK(machine && dumps);
    return machine;
}

static void feed(const char *text) {
    MncoreError error;
    if (!mncore_feed(machine, text, strlen(text), "test", 1, &error)) {
        fprintf(stderr, "%s\n", error.text);
        exit(1);
    }
}

void run(const char *format, ...) {
    FORMAT_INTO(last_run, format);
    feed(last_run);
    feed("nop/3");
}

void put(const uint64_t *values, int count, const char *format, ...) {
    char operand[64], *line = malloc(2 * sizeof operand + 16 * (size_t)count);
    FORMAT_INTO(operand, format);
    CHECK(line);
    char *end = line + sprintf(line, "d set %s %d ", operand, count);
    for (int i = 0; i < count; i++)
        end += sprintf(end, "%016" PRIx64, values[i]);
    feed(line);
    free(line);
}

const uint64_t *get(int count, const char *format, ...) {
    static uint64_t values[1 << 16];
    char operand[64], line[128];
    FORMAT_INTO(operand, format);
    sprintf(line, "d getd %s %d", operand, count);
    rewind(dumps);
    feed(line);
    fputc('\0', dumps);
    fflush(dumps);
    int found = 0;
    for (char *at = dump_text; (at = memchr(at, 'x', dump_text + ftell(dumps) - at)); at++) {
        CHECK(found < COUNT(values));
        values[found++] = strtoull(at + 1, NULL, 16);
    }
    CHECK(found >= count);
    return values;
}

uint64_t get_one(const char *format, ...) {
    char operand[64];
    FORMAT_INTO(operand, format);
    return *get(1, "%s", operand);
}

void put_in_pes(const uint64_t *values, int count, int pes, const char *memory) {
    for (int pe = 0; pe < pes; pe++)
        put(values + pe * count, count, "%s0n%dc%db%dm%dp%d", memory, pe / 512 / group_l2bs, pe / 512 % group_l2bs,
            pe / 64 % 8, pe / 4 % 16, pe % 4);
}

void check_bits(uint64_t want, uint64_t got, const char *file, int line) {
    if (want == got)
        return;
    fprintf(stderr, "%s:%d: %016" PRIx64 ", not %016" PRIx64 ", after:\n%s\n", file, line, got, want, last_run);
    exit(1);
}

uint64_t random_bits(void) {
    static uint64_t state = 0x9e3779b97f4a7c15;
    state ^= state << 13;
    state ^= state >> 7;
    state ^= state << 17;
    return state * 0x2545f4914f6cdd1d;
}

int random_below(int limit) {
    return (int)((random_bits() >> 32) % limit);
}

int fraction_bits(int bits) {
    return bits == 64 ? 52 : bits == 32 ? 23 : 9;
}

int exponent_bias(int bits) {
    return bits == 64 ? 1023 : bits == 32 ? 127 : 31;
}

uint64_t ones(int bits) {
    return bits ? UINT64_MAX >> (64 - bits) : 0;
}

uint64_t element(uint64_t long_word, int index, int bits) {
    return long_word << index * bits >> (64 - bits);
}

Number decode(uint64_t number, int bits) {
    int fraction = fraction_bits(bits), exponent = (int)((number & ones(bits - 1)) >> fraction);
    Int128 magnitude = exponent ? (number & ones(fraction)) + ones(fraction) + 1 : 0;
    return (Number){number >> (bits - 1) ? -magnitude : magnitude, exponent - exponent_bias(bits) - fraction,
                    exponent == 2 * exponent_bias(bits) + 1};
}

Int128 divided_by_power_of_two(Int128 value, int power) {
    if (power > 125)
        return 0;
    Int128 divisor = (Int128)1 << power, quotient = value >> power, twice_the_rest = 2 * (value - quotient * divisor);
    return quotient + (twice_the_rest > divisor || (twice_the_rest == divisor && quotient % 2 != 0));
}

uint64_t encode(Number number, int bits) {
    if (number.significand == 0)
        return 0;
    int fraction = fraction_bits(bits), top = 2 * exponent_bias(bits) + 1, excess = 0;
    uint64_t sign = (uint64_t)(number.significand < 0) << (bits - 1);
    Int128 magnitude = sign ? -number.significand : number.significand;
    for (; magnitude >> fraction == 0; number.scale--)
        magnitude *= 2;
    while (divided_by_power_of_two(magnitude, excess) >> fraction > 1)
        excess++;
    int exponent = number.scale + excess + fraction + exponent_bias(bits);
    if (number.infinite || exponent >= top)
        return sign | (uint64_t)top << fraction;
    uint64_t kept = (uint64_t)divided_by_power_of_two(magnitude, excess) & ones(fraction);
    return exponent > 0 ? sign | (uint64_t)exponent << fraction | kept : 0;
}

long double value_of(uint64_t number, int bits) {
    Number decoded = decode(number, bits);
    return ldexpl((int64_t)decoded.significand, decoded.scale);
}

uint64_t number_of(double value, int bits) {
    uint64_t number;
    memcpy(&number, &value, sizeof number);
    return encode(decode(number, 64), bits);
}

static uint64_t with_exponent(int exponent, int bits) {
    int fraction = fraction_bits(bits);
    uint64_t edge = ones(random_below(fraction + 1));
    uint64_t choices[] = {random_bits(), random_bits(), random_bits() & ~edge, random_bits() | edge, edge + 1, ~edge};
    return (uint64_t)random_below(2) << (bits - 1) | (uint64_t)exponent << fraction |
           (choices[random_below(COUNT(choices))] & ones(fraction));
}

uint64_t random_number(int bits, int spread) {
    return with_exponent(exponent_bias(bits) - spread + random_below(2 * spread + 1), bits);
}

uint64_t wild_number(int bits) {
    int top = 2 * exponent_bias(bits) + 1;
    int choices[] = {random_below(3), top - random_below(3), random_below(top), top / 2 - 2 + random_below(5)};
    return with_exponent(choices[random_below(COUNT(choices))], bits);
}
