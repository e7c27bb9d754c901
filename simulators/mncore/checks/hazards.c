#include "simulators/mncore/checks/hazards.h"

/* A port is busy for whole steps, whatever the address. A value takes cycles to arrive at its own address. */
typedef enum Cause { BUSY_PORT, LATE_VALUE } Cause;

typedef struct Rule {
    Path write, read;
    Cause cause;
    int gap; /* In steps or cycles, strictly between the two. */
    const char *what;
} Rule;

static const Rule rules[] = {
    {PATH_GRF0, PATH_GRF0, LATE_VALUE, 6, "a write to GRF0 and a read of that address"},
    {PATH_GRF1, PATH_GRF1, LATE_VALUE, 6, "a write to GRF1 and a read of that address"},
    {PATH_T, PATH_T, LATE_VALUE, 6, "a write to the T register and a read of it"},
    {PATH_LM0, PATH_LM0, BUSY_PORT, 2, "a write to LM0 and any read of it"},
    {PATH_LM1, PATH_LM1, BUSY_PORT, 2, "a write to LM1 and any read of it"},
    {PATH_BASE0, PATH_LM0, BUSY_PORT, 2, "a write to LM0's base register and any read of LM0"},
    {PATH_BASE1, PATH_LM1, BUSY_PORT, 2, "a write to LM1's base register and any read of LM1"},
    {PATH_L1BM_PE, PATH_L1BM_PE, BUSY_PORT, 2, "a transfer from the PEs to L1BM and any transfer back"},
    {PATH_L1BM_PE, PATH_L1BM_L2BM, LATE_VALUE, 10,
     "a transfer from the PEs to L1BM and an L2BM transfer of that address"},
    {PATH_L1BM_L2BM, PATH_L1BM_PE, LATE_VALUE, 6, "a transfer from L2BM to L1BM and one of that address to the PEs"},
    {PATH_L1BM_L2BM, PATH_L1BM_L2BM, BUSY_PORT, 2, "a transfer from L2BM to an L1BM and any L2BM transfer out of it"},
    {PATH_L1BM_L1BM, PATH_L1BM_PE, LATE_VALUE, 10, "l2bmi and a transfer of that address to the PEs"},
    {PATH_L1BM_L1BM, PATH_L1BM_L2BM, BUSY_PORT, 3, "l2bmi into an L1BM and any L2BM transfer out of it"},
    {PATH_L2BM_L1BM, PATH_L2BM_L1BM, BUSY_PORT, 3, "a transfer from L1BM to L2BM and any transfer back"},
    /* An MV counts as reading in the last cycle of the coming step, so that this is one whole step. */
    {PATH_L2BM_L1BM, PATH_L2BM_MOVE, LATE_VALUE, 7, "a transfer from L1BM to L2BM and an MV that reads that address"},
};

static Access t_access(unsigned cycles) {
    return (Access){
        .path = PATH_T, .cycles = cycles, .l1bs = ALL_L1BS, .address = {0, 1, 2, 3}, .length = 1, .size = CYCLES};
}

static Access transfer_access(const Expression *transfer, const Operand *operand, bool writes) {
    Access access = {.path = PATH_L1BM_PE, .cycles = ALL_CYCLES, .l1bs = ALL_L1BS, .size = place_size(operand->place)};
    if (operand->place == PLACE_L2BM) {
        access.path = PATH_L2BM_L1BM;
    } else if (transfer->unit == UNIT_L2BM) {
        access.path = writes && transfer->opcode == OP_L2BMI ? PATH_L1BM_L1BM : PATH_L1BM_L2BM;
        access.l1bs = writes ? transfer_receivers(transfer) : transfer->l1bs;
    }
    uint32_t stride = transfer_stride(transfer, operand);
    for (int cycle = 0; cycle < CYCLES; cycle++)
        access.address[cycle] = operand->address[0] + cycle * stride;
    access.length = transfer_span(transfer, operand);
    return access;
}

/* Returns false for an operand that no rule is about. */
static bool describe_access(const Expression *expression, int index, Access *access) {
    static const Path paths[] = {[PLACE_GRF0] = PATH_GRF0, [PLACE_GRF1] = PATH_GRF1,   [PLACE_LM0] = PATH_LM0,
                                 [PLACE_LM1] = PATH_LM1,   [PLACE_BASE0] = PATH_BASE0, [PLACE_BASE1] = PATH_BASE1};
    const Operand *operand = &expression->operands[index];
    const uint32_t *address = operand->address;
    if (place_in(operand->place, ONLY(L1BM) | ONLY(L2BM)))
        *access = transfer_access(expression, operand, index >= expression->input_count);
    else if (operand->place == PLACE_T)
        *access = t_access(ALL_CYCLES);
    else if (place_in(operand->place, PE_MEMORIES | BASE_REGISTERS))
        *access = (Access){.path = paths[operand->place],
                           .cycles = ALL_CYCLES,
                           .l1bs = ALL_L1BS,
                           .address = {address[0], address[1], address[2], address[3]},
                           .length = operand->words,
                           .size = place_size(operand->place)};
    else
        return false;
    return true;
}

/* The least gap between the write and a read that is `steps` later, in the rule's unit. */
static int least_gap(const Rule *rule, const Access *write, const Access *read, int steps) {
    if (rule->cause == BUSY_PORT)
        return steps - 1;
    int least = rule->gap;
    for (int written = 0; written < CYCLES; written++)
        for (int cycle = 0; cycle < CYCLES; cycle++) {
            int gap = steps * CYCLES + cycle - written - 1;
            if (gap < least && write->cycles >> written & read->cycles >> cycle & 1 &&
                ranges_meet(write->address[written], write->length, read->address[cycle], read->length, read->size))
                least = gap;
        }
    return least;
}

static bool check_read(const Hazards *hazards, const Access *read, const char *at, Fault *fault) {
    for (const Rule *rule = rules; rule < rules + sizeof rules / sizeof *rules; rule++)
        for (int steps = 1; rule->read == read->path && steps < HAZARD_WINDOW; steps++) {
            const Access *write = &hazards->writes[rule->write][(hazards->step - steps) % HAZARD_WINDOW];
            if (write->step + steps != hazards->step || !(write->l1bs & read->l1bs))
                continue;
            int missing = rule->gap - least_gap(rule, write, read, steps);
            if (rule->cause == LATE_VALUE)
                missing = (missing + CYCLES - 1) / CYCLES;
            if (missing > 0)
                return FAULT(fault, at, "hazard with line %ld: %d more step%s must come between %s", write->line,
                             missing, missing == 1 ? "" : "s", rule->what);
        }
    return true;
}

static bool check_latched(const Hazards *hazards, const Expression *expression, const Operand *input, Fault *fault) {
    if (place_in(input->place, FORWARDED))
        return hazards->forwarded[unit_forwarding_to(input->place)] ||
               FAULT(fault, input->at, "%s holds nothing: the last step that forwarded did not use that unit",
                     place_name(input->place));
    if (input->place != PLACE_TURNAROUND)
        return true;
    if (hazards->turnaround.words == 0)
        return FAULT(fault, input->at, "$lbi holds nothing: no transfer from the PEs has filled it");
    return (hazards->turnaround.opcode == expression->opcode && hazards->turnaround.words == input->words &&
            hazards->turnaround.rotation == expression->rotation) ||
           FAULT(fault, input->at,
                 "$lbi must be read with the kind, width and rotation of the transfer that filled it");
}

bool hazards_check_step(const Hazards *hazards, const Step *step, Fault *fault) {
    for (const Expression *expression = step->expressions; expression < step->expressions + step->count; expression++)
        for (int i = 0; i < expression->operand_count; i++) {
            const Operand *operand = &expression->operands[i];
            Access read = t_access(ALL_CYCLES);
            if (operand->indexed && !check_read(hazards, &read, operand->at, fault))
                return false;
            if (i >= expression->input_count)
                continue;
            if (!(describe_access(expression, i, &read) ? check_read(hazards, &read, operand->at, fault)
                                                        : check_latched(hazards, expression, operand, fault)))
                return false;
        }
    return true;
}

static void record_latches(Hazards *hazards, const Step *step) {
    for (Unit unit = 0; unit < FORWARDING_UNITS; unit++)
        hazards->forwarded[unit] = step->of[unit] != NULL;
    const Expression *up = step->of[UNIT_L1BM_UP];
    if (up) {
        hazards->turnaround.opcode = up->opcode;
        hazards->turnaround.words = l1bm_operand(up)->words;
        hazards->turnaround.rotation = up->rotation;
    }
}

static unsigned open_cycles(const Hazards *hazards, Mask mask) {
    return mask_cycles(mask) & ~hazards->closed_cycles[mask.entry];
}

void hazards_record_step(Hazards *hazards, const Step *step, long line) {
    const Operand *flags = NULL;
    for (const Expression *expression = step->expressions; expression < step->expressions + step->count; expression++)
        for (int i = expression->input_count; i < expression->operand_count; i++) {
            const Operand *output = &expression->operands[i];
            Access write;
            flags = output->place == PLACE_MASK ? output : flags;
            if (!describe_access(expression, i, &write))
                continue;
            write.cycles = open_cycles(hazards, output->mask);
            write.step = hazards->step;
            write.line = line;
            hazards->writes[write.path][hazards->step % HAZARD_WINDOW] = write;
        }
    if (flags)
        hazards->closed_cycles[flags->address[0]] = ~open_cycles(hazards, flags->mask);
    if (!step->of[UNIT_NOP] && !step->of[UNIT_NOFORWARD])
        record_latches(hazards, step);
    hazards->step += step->repeats;
}

bool hazards_check_move(const Hazards *hazards, const Move *move, Fault *fault) {
    Access read = {.path = PATH_L2BM_MOVE,
                   .cycles = 1 << (CYCLES - 1),
                   .l1bs = ALL_L1BS,
                   .address[CYCLES - 1] = move->from.address[0],
                   .length = move->size,
                   .size = L2BM_LONG_WORDS};
    return move->from.place != PLACE_L2BM || check_read(hazards, &read, move->from.at, fault);
}
