/* `d set` and `d get`. Dumps have the form of those of PFN's emulator. */
#include "simulators/mncore/assembly/parse.h"
#include "simulators/mncore/engine/pe_memory.h"
#include "simulators/mncore/numbers.h"

#include <inttypes.h>

/* One of the memories that a statement selects. */
typedef struct Owner {
    int digits[LEVEL_COUNT];
    int number; /* Among those of its level in the machine. */
} Owner;

static Level level_of(Place place) {
    return place_in(place, ONLY(PDM) | ONLY(DRAM)) ? LEVEL_GROUP
           : place == PLACE_L2BM                   ? LEVEL_L2B
           : place == PLACE_L1BM                   ? LEVEL_L1B
                                                   : LEVEL_PE;
}

/* Finds the selected owner with this index. Returns false past the last. */
static bool find_owner(const Engine *engine, const Debug *debug, int index, Owner *owner) {
    *owner = (Owner){0};
    for (int level = level_of(debug->memory.place), weight = 1; level >= 0; level--) {
        int size = level_size(level, engine->shape), choices = debug->selected[level] == UNSPECIFIED ? size : 1;
        owner->digits[level] = choices > 1 ? index % choices : debug->selected[level];
        owner->number += weight * owner->digits[level];
        index /= choices;
        weight *= size;
    }
    return index == 0;
}

/* The address of one long word of an access. In L1BM the two of an access are 4 apart, as they are for a MAB. */
static uint32_t address_of(const Operand *memory, uint32_t access, int long_word) {
    if (place_in(memory->place, PE_MEMORIES)) {
        bool is_t = memory->place == PLACE_T;
        return (memory->address[0] + access * (is_t ? 4 : memory->words) + 2 * long_word) %
               (is_t ? T_WORDS : place_size(memory->place));
    }
    uint32_t skipped = memory->words == 4 ? (memory->address[0] % MAB_PES + access) / MAB_PES + long_word : 0;
    return (memory->address[0] + access + MAB_PES * skipped) % place_size(memory->place);
}

/* A row must store the L1B after the one that changes too, since its last stands for all later ones. */
static void set_in_pes(Engine *engine, const Debug *debug, uint32_t address, uint64_t value) {
    Row **slot = &pe_memory(engine, debug->memory.place)[address / 2];
    int shift = address % 2 * 32;
    uint64_t changed = debug->memory.words == 1 ? UINT64_MAX << 32 >> shift : UINT64_MAX;
    Owner pe;
    for (int index = 0; find_owner(engine, debug, index, &pe); index++) {
        int l1b = pe.number / L1B_PES;
        Row *row = row_own(&engine->rows, slot, l1b + 1 < engine->rows.l1bs ? l1b + 2 : l1b + 1);
        uint64_t *stored = &row->lanes[l1b][pe.number % L1B_PES];
        *stored = (*stored & ~changed) | (value >> shift & changed);
    }
    row_store(&engine->rows, slot, row_finish(*slot));
}

static bool set_long_word(Engine *engine, const Debug *debug, uint32_t address, uint64_t value) {
    if (place_in(debug->memory.place, PE_MEMORIES)) {
        set_in_pes(engine, debug, address, value);
        return true;
    }
    Owner owner;
    for (int index = 0; find_owner(engine, debug, index, &owner); index++) {
        uint64_t *stored = memory_to_write(engine, debug->memory.place, owner.number, address);
        if (!stored)
            return false;
        *stored = value;
    }
    return true;
}

bool engine_set(Engine *engine, const Debug *debug) {
    Fault unused;
    Scanner payload = {debug->payload, debug->end, engine->shape, &unused};
    for (uint32_t access = 0; access < debug->count; access++)
        for (int i = 0; i < (debug->memory.words == 4 ? 2 : 1); i++) {
            uint64_t value = 0;
            scan_spaces(&payload);
            parse_payload_word(&payload, &value);
            if (!set_long_word(engine, debug, address_of(&debug->memory, access, i), value))
                return false;
        }
    return true;
}

static uint64_t lane_of(const Row *row, int pe) {
    return row_lanes(row, pe / L1B_PES)[pe % L1B_PES];
}

static uint64_t get_long_word(Engine *engine, Place place, int owner, uint32_t address) {
    if (place_in(place, PE_MEMORIES))
        return lane_of(pe_memory(engine, place)[address / 2], owner) << address % 2 * 32;
    return *memory_to_read(engine, place, owner, address);
}

static void print_head(const Debug *debug, const Owner *owner, uint32_t address, FILE *out) {
    static const char *const names[PLACE_COUNT] = {
        [PLACE_GRF0] = "GREG0", [PLACE_GRF1] = "GREG1", [PLACE_T] = "TREG",    [PLACE_LM0] = "LM0",
        [PLACE_LM1] = "LM1",    [PLACE_MASK] = "OMR",   [PLACE_L1BM] = "L1BM", [PLACE_L2BM] = "L2BM",
        [PLACE_PDM] = "PIU",    [PLACE_DRAM] = "DRAM"};
    fprintf(out, "DEBUG-%s(", names[debug->memory.place]);
    for (Level level = 0; level <= level_of(debug->memory.place); level++)
        fprintf(out, "%c%d", LEVEL_LETTERS[level], owner->digits[level]);
    fprintf(out, ",%" PRIu32 "):", address);
}

/* The statement is repeated, with `$t` as `$lt`. */
static void print_tail(const Debug *debug, FILE *out) {
    const char *operand = debug->memory.at + 1;
    fprintf(out, " #d get%.1s $%s%.*s %" PRIu32 "\n", &debug->type, *operand == 't' ? "l" : "",
            (int)(debug->memory_end - operand), operand, debug->count);
}

static void print_value(const Debug *debug, uint64_t value, FILE *out) {
    if (!debug->type) {
        fprintf(out, "(f:%g, i:{{0x%" PRIX64 ",0x%" PRIX64 "},{0x%" PRIX64 ",0x%" PRIX64 "}}, v:0x%" PRIX64 ")",
                number_value(value, format_of(64)), element_of(value, 0, 16), element_of(value, 1, 16),
                element_of(value, 2, 16), element_of(value, 3, 16), value);
        return;
    }
    int bits = type_bits(debug->type), count = (debug->memory.words == 1 ? 32 : 64) / bits;
    for (int i = 0; i < count; i++)
        fprintf(out, "%s%g", i ? ", " : "(", number_value(element_of(value, i, bits), format_of(bits)));
    for (int i = 0; i < count; i++)
        fprintf(out, "%s0x%0*" PRIx64, i ? ", " : ") (", bits / 4, element_of(value, i, bits));
    fputc(')', out);
}

static void dump_access(Engine *engine, const Debug *debug, const Owner *owner, uint32_t access, FILE *out) {
    const Operand *memory = &debug->memory;
    bool two = memory->words == 4;
    print_head(debug, owner, memory->place == PLACE_T ? access : address_of(memory, access, 0), out);
    for (int i = 0; i <= two; i++) {
        fputs(!two ? "" : i ? ", " : "{", out);
        print_value(debug, get_long_word(engine, memory->place, owner->number, address_of(memory, access, i)), out);
    }
    fputs(two ? "}" : "", out);
    print_tail(debug, out);
}

static void dump_mask(const Engine *engine, const Debug *debug, const Owner *pe, uint32_t entry, FILE *out) {
    for (int cycle = 0; cycle < CYCLES; cycle++) {
        uint64_t flags = lane_of(engine->pes.masks[entry][cycle], pe->number);
        print_head(debug, pe, entry, out);
        fprintf(out, "Mask{%d}", (int)((flags >> 48 & 8) | (flags >> 32 & 4) | (flags >> 16 & 2) | (flags & 1)));
        print_tail(debug, out);
    }
}

void engine_dump(Engine *engine, const Debug *debug, FILE *out) {
    Owner owner;
    for (int index = 0; find_owner(engine, debug, index, &owner); index++)
        for (uint32_t access = 0; access < debug->count; access++) {
            if (debug->memory.place == PLACE_MASK)
                dump_mask(engine, debug, &owner, debug->memory.address[0] + access, out);
            else
                dump_access(engine, debug, &owner, access, out);
        }
}
