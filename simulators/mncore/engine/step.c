/* A step first reads and computes, and then writes, so that every read sees the state from before it. */
#include "simulators/mncore/engine/conversions.h"
#include "simulators/mncore/engine/pe_memory.h"
#include "simulators/mncore/engine/units.h"
#include "simulators/mncore/numbers.h"

#include <string.h>

enum { MAX_INPUTS = 3, MAX_WRITES = FORWARDING_UNITS * MAX_OPERANDS * CYCLES };

typedef struct Write {
    Location location;
    Bus value, mask;
} Write;

typedef struct Effects {
    Bus outputs[UNIT_L2BM][CYCLES];
    int write_count;
    Write writes[MAX_WRITES];
} Effects;

static uint64_t fixed_value(Place place, int l1b, int lane, int bits) {
    switch (place) {
    case PLACE_L2BID:
        return l1b / L2B_L1BS;
    case PLACE_L1BID:
        return l1b % L2B_L1BS;
    case PLACE_MABID:
        return lane / MAB_PES;
    case PLACE_PEID:
        return lane;
    case PLACE_SUBPEID:
        return lane % MAB_PES;
    default:
        return (uint64_t)1 << (bits - 1);
    }
}

static Bus fixed_input(Engine *engine, Place place, int bits) {
    uint64_t in_all = in_all_elements(1, bits);
    Row *row = row_begin(&engine->rows, place_in(place, ONLY(L2BID) | ONLY(L1BID)) ? engine->rows.l1bs : 1);
    for (int l1b = 0; l1b < row->length; l1b++)
        for (int lane = 0; lane < L1B_PES; lane++)
            row->lanes[l1b][lane] = fixed_value(place, l1b, lane, bits) * in_all;
    row = row_finish(row);
    return (Bus){row, row};
}

static Bus read_operand(Engine *engine, const Operand *operand, int bits, int cycle) {
    if (place_in(operand->place, PE_MEMORIES)) {
        Location location = pe_locate(engine, operand, cycle);
        return pe_read(engine, &location);
    }
    if (place_in(operand->place, FORWARDED)) {
        Bus bus = engine->pes.forwarded[unit_forwarding_to(operand->place)][cycle];
        return (Bus){row_hold(&engine->rows, bus.high), row_hold(&engine->rows, bus.low)};
    }
    return place_in(operand->place, FIXED_INPUTS) ? fixed_input(engine, operand->place, bits) : (Bus){0};
}

static Bus read_input(Engine *engine, const Expression *expression, int index, int cycle) {
    const Operand *operand = &expression->operands[index];
    int bits = input_bits(expression, index);
    Bus bus = read_operand(engine, operand, bits, cycle);
    if (operand->widened)
        bus = bus_widened(&engine->rows, bus.high, bits / 2);
    if (operand->rounded)
        bus = (Bus){bus_narrowed(&engine->rows, bus, bits * 2), NULL};
    return operand->negated ? bus_negated(&engine->rows, bus, bits, input_long_words(expression, index)) : bus;
}

static bool repeats_last_cycle(const Operand *operand, int cycle) {
    return cycle > 0 && !place_in(operand->place, FORWARDED | ONLY(T)) && !operand->indexed &&
           operand->address[cycle] == operand->address[cycle - 1];
}

static void read_inputs(Engine *engine, const Expression *expression, Bus inputs[CYCLES][MAX_INPUTS]) {
    for (int i = 0; i < expression->input_count; i++)
        for (int cycle = 0; cycle < CYCLES; cycle++)
            inputs[cycle][i] = repeats_last_cycle(&expression->operands[i], cycle)
                                   ? inputs[cycle - 1][i]
                                   : read_input(engine, expression, i, cycle);
}

/* A unit that does no arithmetic passes its input on. */
static void compute(Engine *engine, const Expression *expression, Bus values[CYCLES], Row *flags[CYCLES]) {
    Bus inputs[CYCLES][MAX_INPUTS] = {0};
    read_inputs(engine, expression, inputs);
    Result result = {0};
    for (int cycle = 0; cycle < CYCLES; cycle++) {
        if (expression->unit != UNIT_ALU && expression->unit != UNIT_MAU)
            result.value = inputs[cycle][0];
        else if (cycle == 0 || memcmp(inputs[cycle], inputs[cycle - 1], sizeof inputs[cycle]) != 0)
            result = (expression->unit == UNIT_ALU ? alu_compute : mau_compute)(engine, expression, inputs[cycle]);
        values[cycle] = result.value;
        flags[cycle] = result.flags;
    }
}

static Write plan_write(Engine *engine, const Operand *output, Bus value, Row *flags, int cycle) {
    if (output->place != PLACE_MASK)
        return (Write){pe_locate(engine, output, cycle), value, pe_mask_bits(engine, output->mask, cycle)};
    Location entry = {.memory = &engine->pes.masks[output->address[0]][cycle], .words = 2};
    flags = pe_masked(engine, flags, pe_mask_flags(engine, output->mask, cycle));
    return (Write){entry, {flags, NULL}, {engine->pes.ones, NULL}};
}

static void plan(Engine *engine, const Expression *expression, Effects *effects) {
    Bus *values = effects->outputs[expression->unit];
    Row *flags[CYCLES] = {NULL};
    if (expression->unit == UNIT_L1BM_DOWN)
        l1bm_read(engine, expression, values);
    else if (expression->unit == UNIT_MATRIX_READ)
        matrix_read(engine, expression, values);
    else
        compute(engine, expression, values, flags);
    for (int cycle = 0; expression->zero_flush.given && cycle < CYCLES; cycle++) {
        Bus mask = pe_mask_bits(engine, expression->zero_flush, cycle);
        values[cycle] =
            (Bus){pe_masked(engine, values[cycle].high, mask.high), pe_masked(engine, values[cycle].low, mask.low)};
    }
    for (int i = expression->input_count; i < expression->operand_count; i++) {
        const Operand *output = &expression->operands[i];
        for (int cycle = 0; place_in(output->place, PE_MEMORIES | BASE_REGISTERS | ONLY(MASK)) && cycle < CYCLES;
             cycle++)
            effects->writes[effects->write_count++] = plan_write(engine, output, values[cycle], flags[cycle], cycle);
    }
}

static void forward(Engine *engine, Unit unit, const Bus values[CYCLES]) {
    for (int cycle = 0; cycle < CYCLES; cycle++) {
        row_store(&engine->rows, &engine->pes.forwarded[unit][cycle].high, values[cycle].high);
        row_store(&engine->rows, &engine->pes.forwarded[unit][cycle].low, values[cycle].low);
    }
}

static void deliver(Engine *engine, const Expression *expression, const Bus values[CYCLES], bool forwards) {
    if (expression->unit == UNIT_MATRIX_WRITE)
        matrix_write(engine, expression, values);
    else if (expression->unit == UNIT_L1BM_UP)
        l1bm_write(engine, expression, values, forwards);
    else if (forwards)
        forward(engine, expression->unit, values);
}

static void commit(Engine *engine, const Step *step, const Effects *effects) {
    if (step->of[UNIT_L2BM])
        l2bm_transfer(engine, step->of[UNIT_L2BM]);
    if (step->of[UNIT_DAR_WRITE])
        dar_write(engine);
    for (const Write *write = effects->writes; write < effects->writes + effects->write_count; write++)
        pe_write(engine, &write->location, write->value, write->mask);
    for (Unit unit = 0; unit < UNIT_L2BM; unit++)
        if (step->of[unit])
            deliver(engine, step->of[unit], effects->outputs[unit], !step->of[UNIT_NOFORWARD]);
}

bool engine_step(Engine *engine, const Step *step, Fault *fault) {
    Effects effects;
    effects.write_count = 0;
    engine->unfit_factor = NULL;
    for (Unit unit = 0; unit < UNIT_L2BM; unit++)
        if (step->of[unit])
            plan(engine, step->of[unit], &effects);
    if (!engine->unfit_factor)
        commit(engine, step, &effects);
    rows_release_held(&engine->rows);
    return !engine->unfit_factor ||
           FAULT(fault, engine->unfit_factor->at,
                 "this factor is not in block floating point: the exponents of a block differ; 'bfn' converts it");
}
