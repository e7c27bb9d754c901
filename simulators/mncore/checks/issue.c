#include "simulators/mncore/checks/issue.h"

#include <string.h>

#define FOR_OUTPUTS(output, step)                                                                                     \
    for (Expression *owner = (step)->expressions; owner < (step)->expressions + (step)->count; owner++)               \
        for (Operand *output = owner->operands + owner->input_count; output < owner->operands + owner->operand_count; \
             output++)

void issue_apply_mask(Step *step, const StandingMask *standing) {
    if (!standing->mask.given)
        return;
    FOR_OUTPUTS (output, step) {
        if (output->mask.given)
            return;
    }
    FOR_OUTPUTS (output, step) {
        if (place_in(output->place, standing->places))
            output->mask = standing->mask;
    }
}

static bool same_access(const Operand *a, const Operand *b) {
    return a->place == b->place && a->words == b->words && a->indexed == b->indexed && a->bumped_pes == b->bumped_pes &&
           memcmp(a->address, b->address, sizeof a->address) == 0;
}

static bool check_company(const Step *step, Fault *fault) {
    const Expression *nop = step->of[UNIT_NOP], *wait = step->of[UNIT_WAIT];
    if (nop && step->count > (wait ? 2 : 1))
        return FAULT(fault, nop->at, "nop can share its line only with wait");
    if (wait && step->count == 1)
        return FAULT(fault, wait->at, "wait cannot stand alone: write 'nop; wait i%02x'", step->wait_tag);
    const Expression *down = step->of[UNIT_L1BM_DOWN], *up = step->of[UNIT_L1BM_UP];
    return !down || !up || down->operands[0].place == PLACE_TURNAROUND ||
           FAULT(fault, (down > up ? down : up)->at, "a line can have only one L1BM transfer, besides a read of $lbi");
}

static bool check_mau_kinds(const Step *step, Fault *fault) {
    const Expression *kinds[3];
    int count = 0;
    for (const Expression *expression = step->expressions; expression < step->expressions + step->count; expression++)
        if (expression->unit == UNIT_MAU || expression->unit == UNIT_MATRIX_WRITE ||
            expression->unit == UNIT_MATRIX_READ)
            kinds[count++] = expression;
    if (count == 3)
        return FAULT(fault, kinds[2]->at, "a line can have only two of MAU arithmetic, matrix write and matrix read");
    if (count == 2 && kinds[0]->type != kinds[1]->type)
        return FAULT(fault, kinds[1]->at, "the MAU expressions of a line must have one precision");
    const Expression *arithmetic = step->of[UNIT_MAU], *write = step->of[UNIT_MATRIX_WRITE];
    if (!arithmetic || !write || (arithmetic->opcode != OP_VFMA && arithmetic->opcode != OP_VMUL))
        return true;
    const Operand *factor = &arithmetic->operands[1], *row = &write->operands[0];
    return (same_access(factor, row) && factor->negated == row->negated && factor->widened == row->widened &&
            factor->rounded == row->rounded) ||
           FAULT(fault, row->at, "beside vfma or vmul, a matrix write must take their second input");
}

/* The first operand of the line to use each port. */
typedef struct Ports {
    const Operand *reader[PLACE_COUNT], *writer[PLACE_COUNT];
    Mask mask;
    bool flushes;
} Ports;

static bool claim_port(Ports *ports, const Operand *operand, bool writes, Fault *fault) {
    Place place = operand->place;
    const Operand *reader = ports->reader[place], *writer = ports->writer[place];
    const Operand *opposite = writes ? reader : writer;
    const char *breach = NULL;
    if (place_in(place, MATRICES) && (reader || writer))
        breach = "appears twice in this line";
    else if (writes && writer && place != PLACE_NOWRITE)
        breach = "is written twice in this line";
    else if (!writes && reader && place_in(place, PE_MEMORIES) && !same_access(reader, operand))
        breach = "is read at two different addresses in this line";
    else if (opposite && place_in(place, LOCAL_MEMORIES) && !same_access(opposite, operand))
        breach = "has one port: a line must read and write it at the same addresses";
    (writes ? ports->writer : ports->reader)[place] = operand;
    return !breach || FAULT(fault, operand->at, "%s %s", place_name(place), breach);
}

static bool claim_mask(Ports *ports, Mask mask, const char *at, Fault *fault) {
    if (!mask.given)
        return true;
    if (ports->mask.given && (ports->mask.entry != mask.entry || ports->mask.wide != mask.wide))
        return FAULT(fault, at, "all the masks of a line must have one entry and one width");
    ports->mask = mask;
    return true;
}

static bool claim_ports(Ports *ports, const Expression *expression, Fault *fault) {
    if (expression->zero_flush.given && ports->flushes)
        return FAULT(fault, expression->at, "only one opcode of a line can have a mask");
    ports->flushes |= expression->zero_flush.given;
    if (!claim_mask(ports, expression->zero_flush, expression->at, fault))
        return false;
    for (int i = 0; i < expression->operand_count; i++) {
        const Operand *operand = &expression->operands[i];
        if (operand->place <= PLACE_MATRIX_Y && (!claim_port(ports, operand, i >= expression->input_count, fault) ||
                                                 !claim_mask(ports, operand->mask, operand->at, fault)))
            return false;
    }
    return true;
}

bool issue_check(const Step *step, Fault *fault) {
    if (!check_company(step, fault) || !check_mau_kinds(step, fault))
        return false;
    Ports ports = {0};
    for (int i = 0; i < step->count; i++)
        if (!claim_ports(&ports, &step->expressions[i], fault))
            return false;
    const Expression *alu = step->of[UNIT_ALU];
    const Operand *lm0 = ports.reader[PLACE_LM0] ? ports.reader[PLACE_LM0] : ports.writer[PLACE_LM0];
    return !alu || alu->opcode != OP_IMM || !lm0 ||
           FAULT(fault, lm0->at, "a line with imm cannot touch LM0, whose address bits hold the immediate");
}
