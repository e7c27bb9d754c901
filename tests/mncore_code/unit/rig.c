#include "rig.h"

#include "check.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

static void feed(void *context, const char *lines, size_t length) {
    const Rig *rig = context;
    MncoreError error;
    if (!mncore_feed(rig->machine, lines, length, "code", 1, &error)) {
        fprintf(stderr, "%s\n", error.text);
        exit(1);
    }
}

Rig *rig_open(void) {
    Rig *rig = mn_allocate(1, sizeof *rig);
    rig->dumps = tmpfile();
    CHECK(rig->dumps);
    MncoreOptions options = {.generation = 2, .mode = MNCORE_FAST, .flat = true, .dumps = rig->dumps};
    rig->machine = mncore_open(&options, &(MncoreError){0});
    CHECK(rig->machine);
    rig->stream = mn_stream_open(&(MnPort){.context = rig, .feed = feed}, options.generation);
    rig->cache = mn_code_cache_new();
    return rig;
}

void rig_close(Rig *rig) {
    mn_code_cache_free(rig->cache);
    mn_stream_close(rig->stream);
    mncore_close(rig->machine);
    arena_free(&rig->arena);
    fclose(rig->dumps);
    free(rig);
}

static char letter_of(MnBank bank) {
    return bank == MN_LM0 ? 'm' : 'n';
}

void rig_write(Rig *rig, MnBank bank, int address, int count, const MnCell *cells) {
    for (int i = 0; i < count * RIG_PES; i++)
        mn_stream_printf(rig->stream, 0, "d set $l%c%dm%dp%d 1 %016" PRIx64, letter_of(bank),
                         2 * (address + i / RIG_PES), i % RIG_PES / MN_MAB_PES, i % MN_MAB_PES, cells[i]);
}

void rig_read(Rig *rig, MnBank bank, int address, int count, MnCell *cells) {
    rewind(rig->dumps);
    for (int i = 0; i < count * RIG_PES; i++)
        mn_stream_printf(rig->stream, 0, "d getd $l%c%dn0c0b0m%dp%d 1", letter_of(bank), 2 * (address + i / RIG_PES),
                         i % RIG_PES / MN_MAB_PES, i % MN_MAB_PES);
    mn_stream_flush(rig->stream);
    rewind(rig->dumps);
    for (int i = 0; i < count * RIG_PES; i++) {
        char line[BUFSIZ];
        CHECK(fgets(line, sizeof line, rig->dumps));
        const char *bits = strstr(line, "(0x");
        CHECK(bits);
        cells[i] = strtoull(bits + 1, NULL, 0);
    }
}

enum { RESULT = IR_MAX_OPERANDS };

static MnPlace place_of(int operand) {
    return (MnPlace){.operand = operand, .bank = operand % 2 ? MN_LM1 : MN_LM0, .area = operand};
}

MnValue rig_input(MnBlock *block, IrTypeKind type, int number) {
    return mn_load(block, type, place_of(number), MN_NO_VALUE);
}

const MnCode *rig_compile(Rig *rig, MnBlock *block, MnValue result) {
    mn_store(block, place_of(RESULT), MN_NO_VALUE, result, MN_NO_VALUE);
    const MnCode *code = mn_block_compile(rig->cache, block, false);
    CHECK(code);
    return code;
}

void rig_apply(Rig *rig, const MnCode *code, const MnCell *invariants, MnCell inputs[][RIG_LANES], int count,
               MnCell *results) {
    MnAddresses addresses[RESULT + 1];
    for (int operand = 0; operand <= RESULT; operand++)
        for (int cycle = 0; cycle < MN_CYCLES; cycle++)
            addresses[operand].of_cycle[cycle] = operand * MN_CYCLES + cycle;
    for (int operand = 0; operand < count; operand++)
        rig_write(rig, place_of(operand).bank, operand * MN_CYCLES, MN_CYCLES, inputs[operand]);
    mn_code_begin(code, rig->stream, invariants);
    mn_code_emit(code, rig->stream, addresses);
    rig_read(rig, place_of(RESULT).bank, RESULT * MN_CYCLES, MN_CYCLES, results);
}

uint64_t rig_random(Rig *rig) {
    uint64_t bits = rig->random += 0x9e3779b97f4a7c15;
    for (int round = 0; round < 3; round++)
        bits = (bits ^ bits >> 32) * 0xd6e8feb86659fd93;
    return bits ^ bits >> 32;
}

int rig_random_below(Rig *rig, int bound) {
    return (int)(rig_random(rig) % (uint64_t)bound);
}

static MnCell random_integer(Rig *rig, IrTypeKind type) {
    int shift = rig_random_below(rig, 8 * mn_type_size(type));
    uint64_t size = rig_random_below(rig, 3) ? rig_random(rig) >> (63 - shift)
                                             : ((uint64_t)1 << shift) + (uint64_t)rig_random_below(rig, 3) - 1;
    return mn_cell_of_integer(type, rig_random_below(rig, 2) ? size : -size);
}

static MnCell random_real(Rig *rig, IrTypeKind type) {
    int most_exponent = rig_random_below(rig, 4) ? 40 : type == IR_F32 ? 126 : 1022;
    int exponent = rig_random_below(rig, 2 * most_exponent + 1) - most_exponent;
    double size = rig_random_below(rig, 4) ? ldexp(1 + (double)rig_random(rig) * 0x1p-64, exponent)
                                           : rig_random_below(rig, 9) / 2.0;
    /* The low word of a float's cell may hold anything. */
    return mn_cell_of_real(type, rig_random_below(rig, 2) ? size : -size) |
           (type == IR_F32 ? (uint32_t)rig_random(rig) : 0);
}

MnCell rig_random_cell(Rig *rig, IrTypeKind type) {
    if (type == IR_BOOL)
        return rig_random(rig) & 1;
    return type == IR_F32 || type == IR_F64 ? random_real(rig, type) : random_integer(rig, type);
}
