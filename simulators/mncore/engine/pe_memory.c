#include "simulators/mncore/engine/pe_memory.h"

#include "simulators/mncore/engine/lanes.h"

/* An access within one long word. Shifting left brings its bits to the high end. */
typedef struct Field {
    uint64_t bits; /* At the high end. */
    int shift;
} Field;

static const Field whole = {UINT64_MAX, 0};

PER_LANE Field field_of(int words, uint64_t address) {
    return (Field){words == 1 ? UINT64_MAX << 32 : UINT64_MAX, (int)(address & 1) * 32};
}

PER_LANE uint64_t field_read(Field field, uint64_t stored) {
    return stored << field.shift & field.bits;
}

PER_LANE uint64_t field_written(Field field, uint64_t stored, uint64_t value, uint64_t mask) {
    return blend((mask & field.bits) >> field.shift, value >> field.shift, stored);
}

KERNEL(extract) {
    Field field = *(const Field *)context;
    FOR_LANES (lane)
        out[0][lane] = field_read(field, in[0][lane]);
}

KERNEL(insert) {
    Field field = *(const Field *)context;
    FOR_LANES (lane)
        out[0][lane] = field_written(field, in[0][lane], in[1][lane], in[2][lane]);
}

static Row *row_written(Engine *engine, Field field, Row *stored, Row *value, Row *mask) {
    if (!mask || (stored == value && field.shift == 0))
        return stored;
    if (mask == engine->pes.ones && field.bits == UINT64_MAX)
        return value;
    return ROW_MAP(&engine->rows, insert, &field, stored, value, mask);
}

Row *pe_masked(Engine *engine, Row *row, Row *mask) {
    return row_written(engine, whole, NULL, row, mask);
}

Row **pe_memory(Engine *engine, Place place) {
    PeState *pes = &engine->pes;
    if (place_in(place, LOCAL_MEMORIES))
        return pes->lm[place == PLACE_LM1];
    if (place_in(place, BASE_REGISTERS))
        return &pes->base[place == PLACE_BASE1];
    return place == PLACE_T ? pes->t : pes->grf[place == PLACE_GRF1];
}

PER_LANE uint64_t lm_address(const Location *location, uint64_t offset) {
    return (location->address + offset) & (LM_WORDS - location->words);
}

KERNEL(add_offsets) {
    const Operand *operand = context;
    int words = operand->words, bumped_pes = operand->bumped_pes;
    FOR_LANES (lane)
        out[0][lane] = in[0][lane] + in[1][lane] + (words & ones_if(lane % MAB_PES < bumped_pes));
}

static void locate_in_lm(Engine *engine, const Operand *operand, int cycle, Location *location) {
    Row *base = engine->pes.base[operand->place == PLACE_LM1];
    Row *offsets = operand->indexed ? engine->pes.t[2 * cycle] : NULL;
    if (base || operand->bumped_pes)
        offsets = ROW_MAP(&engine->rows, add_offsets, operand, base, offsets);
    if (row_is_constant(offsets))
        location->address = lm_address(location, row_lanes(offsets, 0)[0]);
    else
        location->offsets = row_hold(&engine->rows, offsets);
}

Location pe_locate(Engine *engine, const Operand *operand, int cycle) {
    Location location = {pe_memory(engine, operand->place), operand->words, operand->address[cycle], NULL};
    if (operand->place == PLACE_T)
        location.address = cycle * operand->words;
    else if (place_in(operand->place, BASE_REGISTERS))
        location.address = 2 - operand->words; /* Only the low bits count. */
    else if (place_in(operand->place, LOCAL_MEMORIES))
        locate_in_lm(engine, operand, cycle, &location);
    return location;
}

KERNEL(extract_addressed) {
    Location location = *(const Location *)context;
    FOR_LANES (lane)
        out[0][lane] = field_read(field_of(1, lm_address(&location, in[1][lane])), in[0][lane]);
}

static int longer(int length, const Row *row) {
    return row_length(row) > length ? row_length(row) : length;
}

/* The result is as long as the longest row that the addresses reach, which shows only on the way. */
static Row *gather(Engine *engine, Location location, Row *const memory[]) {
    Row *row = row_begin(&engine->rows, engine->rows.l1bs);
    int length = row_length(location.offsets);
    for (int l1b = 0; l1b < length; l1b++) {
        const uint64_t *offsets = row_lanes(location.offsets, l1b);
        uint64_t *values = row->lanes[l1b];
#pragma GCC unroll 4
        for (int lane = 0; lane < L1B_PES; lane++) {
            const Row *source = memory[lm_address(&location, offsets[lane]) / 2];
            length = longer(length, source);
            values[lane] = row_lanes(source, l1b)[lane];
        }
    }
    row->length = length;
    row = row_finish(row);
    return location.words == 1 ? ROW_MAP(&engine->rows, extract_addressed, &location, row, location.offsets) : row;
}

PER_LANE Row *row_to_change(Rows *rows, Row **slot, int length) {
    Row *row = *slot;
    return __builtin_expect(!row || row->references > 1 || row->length < length, 0) ? row_own(rows, slot, length) : row;
}

/* The last L1B of the operands stands for all later ones. */
static void scatter(Engine *engine, Location location, Row *memory[], const Row *value, const Row *mask) {
    int length = longer(longer(row_length(value), mask), location.offsets);
    bool replaces = mask == engine->pes.ones && location.words > 1;
    for (int l1b = 0; l1b < length; l1b++) {
        const uint64_t *offsets = row_lanes(location.offsets, l1b);
        const uint64_t *values = row_lanes(value, l1b), *masks = row_lanes(mask, l1b);
        if (replaces && l1b < length - 1) {
            FOR_UNROLLED (lane, L1B_PES)
                row_to_change(&engine->rows, &memory[lm_address(&location, offsets[lane]) / 2], length)
                    ->lanes[l1b][lane] = values[lane];
            continue;
        }
        for (int lane = 0; lane < L1B_PES; lane++) {
            if (!masks[lane])
                continue;
            uint64_t address = lm_address(&location, offsets[lane]);
            Row *row = row_to_change(&engine->rows, &memory[address / 2], length);
            int i = l1b;
            do
                row->lanes[i][lane] =
                    field_written(field_of(location.words, address), row->lanes[i][lane], values[lane], masks[lane]);
            while (l1b == length - 1 && ++i < row->length);
        }
    }
}

/* `memory` is that of the location, moved on by one row for the low long word. */
static Row *read_row(Engine *engine, const Location *location, Row *const memory[]) {
    if (location->offsets)
        return gather(engine, *location, memory);
    Row *stored = memory[location->address / 2];
    Field field = field_of(location->words, location->address);
    return location->words == 1 ? ROW_MAP(&engine->rows, extract, &field, stored) : row_hold(&engine->rows, stored);
}

static void write_row(Engine *engine, const Location *location, Row *memory[], Row *value, Row *mask) {
    if (location->offsets) {
        scatter(engine, *location, memory, value, mask);
        return;
    }
    Row **slot = &memory[location->address / 2];
    row_store(&engine->rows, slot,
              row_written(engine, field_of(location->words, location->address), *slot, value, mask));
}

Bus pe_read(Engine *engine, const Location *location) {
    return (Bus){read_row(engine, location, location->memory),
                 location->words == 4 ? read_row(engine, location, location->memory + 1) : NULL};
}

void pe_write(Engine *engine, const Location *location, Bus value, Bus mask) {
    write_row(engine, location, location->memory, value.high, mask.high);
    if (location->words == 4)
        write_row(engine, location, location->memory + 1, value.low, mask.low);
}

Row *pe_mask_flags(Engine *engine, Mask mask, int cycle) {
    if (mask.entry != 0 && mask.entry < FIRST_FIXED_MASK)
        return row_hold(&engine->rows, engine->pes.masks[mask.entry][cycle]);
    return mask_cycles(mask) >> cycle & 1 ? engine->pes.ones : NULL;
}

KERNEL(stretch_flags) {
    FOR_LANES (lane) {
        uint64_t flags = in[0][lane];
        out[0][lane] = blend(UINT64_MAX << 32, ones_if(flags >> 48 & 1), ones_if(flags >> 32 & 1));
        out[1][lane] = blend(UINT64_MAX << 32, ones_if(flags >> 16 & 1), ones_if(flags & 1));
    }
}

Bus pe_mask_bits(Engine *engine, Mask mask, int cycle) {
    Row *flags = pe_mask_flags(engine, mask, cycle);
    if (!mask.wide)
        return (Bus){flags, engine->pes.ones};
    if (!flags || flags == engine->pes.ones)
        return (Bus){flags, flags};
    Row *bits[2];
    rows_map(&engine->rows, stretch_flags, NULL, &flags, 1, bits, 2);
    return (Bus){bits[0], bits[1]};
}
