/* Which operands each opcode takes. */
#include "simulators/mncore/assembly/parse.h"

enum {
    PE_INPUTS = PE_MEMORIES | (FORWARDED & ~ONLY(MREADF)),
    PE_OUTPUTS = PE_MEMORIES | BASE_REGISTERS | ONLY(NOWRITE),
    L1BM_PLACES = ONLY(L1BM) | ONLY(TURNAROUND),
};

typedef enum Option { NEGATE = 1, WIDEN = 2, ROUND = 4, WRITE_MASK = 8, OWNER = 16 } Option;

static bool check_operand(Fault *fault, const Operand *operand, PlaceSet places, unsigned options) {
    if (!place_in(operand->place, places)) {
        if (place_in(operand->place, FIXED_INPUTS | ONLY(MREADF)))
            return FAULT(fault, operand->at, "%s can only be the ALU's first input", place_name(operand->place));
        return FAULT(fault, operand->at, "%s cannot be this operand of this instruction", place_name(operand->place));
    }
    const char *refused = operand->negated && !(options & NEGATE)          ? "be negated"
                          : operand->widened && !(options & WIDEN)         ? "be widened"
                          : operand->rounded && !(options & ROUND)         ? "be rounded"
                          : operand->mask.given && !(options & WRITE_MASK) ? "have a mask"
                          : (operand->group != UNSPECIFIED || operand->l2b != UNSPECIFIED) && !(options & OWNER)
                              ? "have an '@'"
                              : NULL;
    return !refused || FAULT(fault, operand->at, "this operand cannot %s", refused);
}

static bool check_outputs(Fault *fault, const Expression *expression) {
    bool has_flags = expression->unit == UNIT_ALU || expression->unit == UNIT_MAU;
    for (int i = expression->input_count; i < expression->operand_count; i++) {
        const Operand *output = &expression->operands[i];
        bool nowrite = output->place == PLACE_NOWRITE;
        if (!check_operand(fault, output, PE_OUTPUTS | (has_flags ? ONLY(MASK) : 0), nowrite ? 0 : WRITE_MASK))
            return false;
        if (nowrite && expression->operand_count > expression->input_count + 1)
            return FAULT(fault, output->at, "$nowrite must be the only output");
    }
    return true;
}

static bool check_alu(Fault *fault, const Expression *expression) {
    for (int i = 0; i < expression->input_count; i++) {
        PlaceSet places = PE_INPUTS | (i == 0 ? FIXED_INPUTS | ONLY(MREADF) : 0);
        if (!check_operand(fault, &expression->operands[i], places, expression->type == 'h' ? ROUND : 0))
            return false;
    }
    return true;
}

static bool check_mau(Fault *fault, const Expression *expression) {
    bool matrix = expression->opcode == OP_MFMA || expression->opcode == OP_MMUL;
    const Operand *first = &expression->operands[0];
    if (matrix && !check_operand(fault, first, MATRICES, 0))
        return false;
    if (matrix && (first->has_address || first->words != 2))
        return FAULT(fault, first->at, "a matrix product takes the whole of $lx or $ly");
    for (int i = matrix; i < expression->input_count; i++) {
        unsigned conversion = input_is_addend(expression, i) ? WIDEN
                              : expression->type == 'h'      ? ROUND
                              : matrix                       ? 0
                                                             : WIDEN;
        if (!check_operand(fault, &expression->operands[i], PE_INPUTS, NEGATE | conversion))
            return false;
    }
    return true;
}

static bool check_matrix_rows(Fault *fault, const Expression *expression, const Operand *matrix) {
    if (!check_operand(fault, matrix, MATRICES, 0))
        return false;
    uint32_t rows = MATRIX_ROWS * 16 / type_bits(expression->type);
    if (!matrix->has_address || matrix->address[0] >= rows)
        return FAULT(fault, matrix->at, "expected a row or column from 0 to %u", rows - 1);
    if (matrix->words == 4 && expression->type != 'h')
        return FAULT(fault, matrix->at, "only half precision moves two rows or columns in a cycle");
    if (matrix->words != 4 && expression->type == 'h' && expression->opcode == OP_MREAD)
        return FAULT(fault, matrix->at, "hmread takes $llx or $lly");
    return matrix->words != 4 || matrix->address[0] % 2 == 0 ||
           FAULT(fault, matrix->at, "two rows or columns must start at an even one");
}

static bool check_alignment(Fault *fault, const Expression *transfer, const Operand *operand) {
    int stride = transfer_stride(transfer, operand);
    return operand->address[0] % stride == 0 ||
           FAULT(fault, operand->at, "this transfer needs an address in %s that is a multiple of %d",
                 place_name(operand->place), stride);
}

static bool check_l1bm_side(Fault *fault, const Expression *transfer) {
    const Operand *l1bm = l1bm_operand(transfer);
    if (!check_operand(fault, l1bm, L1BM_PLACES, 0) || !check_alignment(fault, transfer, l1bm))
        return false;
    if (l1bm->words != 4)
        return true;
    if (transfer->opcode == OP_L1BMD)
        return FAULT(fault, l1bm->at, "l1bmd moves only one long word for each PE");
    if (transfer->opcode == OP_L1BMP && l1bm->address[0] % 64 > 56)
        return FAULT(fault, l1bm->at, "the eight long words that this reads must lie in one row of 64");
    return !transfer->reducer || transfer->reducer == REDUCE_BOR || (transfer->type == 'f' && !transfer->narrows) ||
           FAULT(fault, l1bm->at, "only 'bor' and reductions that give singles can fill two long words");
}

static bool check_l1bm_down(Fault *fault, const Expression *transfer) {
    if (transfer->reducer || transfer->mab != UNSPECIFIED)
        return FAULT(fault, transfer->operands[0].at, "this instruction moves data from the PEs to L1BM");
    for (int i = 1; i < transfer->operand_count && transfer->operands[0].words == 4; i++)
        if (transfer->operands[i].words != 4)
            return FAULT(fault, transfer->operands[i].at, "this transfer needs outputs of two long words");
    return check_l1bm_side(fault, transfer);
}

static bool check_l1bm_up(Fault *fault, const Expression *transfer) {
    if (transfer->opcode == OP_L1BMP)
        return FAULT(fault, transfer->operands[0].at, "l1bmp only moves data from L1BM to the PEs");
    if (transfer->opcode != OP_L1BMD && !transfer->reducer && transfer->mab == UNSPECIFIED)
        return FAULT(fault, transfer->at, "a transfer to L1BM needs '@' and the MAB that sends");
    bool four_singles = transfer->type == 'f' && (transfer->narrows || transfer->operands[1].words == 4);
    return check_operand(fault, &transfer->operands[0], PE_INPUTS, four_singles ? WIDEN : 0) &&
           check_l1bm_side(fault, transfer);
}

static bool check_dar_source(Fault *fault, const Expression *transfer) {
    const Operand *source = &transfer->operands[0];
    if (!check_operand(fault, source, ONLY(L2BM), OWNER) || !check_operand(fault, &transfer->operands[1], ONLY(DAR), 0))
        return false;
    if (source->group != UNSPECIFIED || source->l2b == UNSPECIFIED)
        return FAULT(fault, source->at, "l2bmdars reads the same L2B in every group, as in $lc0@.1");
    return check_alignment(fault, transfer, source);
}

static bool check_l2bm(Fault *fault, const Expression *transfer) {
    if (transfer->opcode == OP_L2BMDARS)
        return check_dar_source(fault, transfer);
    bool gathers = transfer->opcode == OP_L2BMD && transfer->operands[0].place == PLACE_L1BM;
    bool up = gathers || transfer->reducer || transfer->opcode == OP_L2BM;
    bool sideways = transfer->opcode == OP_L2BMI;
    if (gathers && transfer->l1bs != ALL_L1BS)
        return FAULT(fault, transfer->at, "l2bmd gathers from all the L1Bs");
    if (sideways && transfer->l1bs == ALL_L1BS)
        return FAULT(fault, transfer->at, "l2bmi needs '@' and a set of senders that leaves some L1B to receive");
    const PlaceSet places[] = {up || sideways ? ONLY(L1BM) : ONLY(L2BM), up ? ONLY(L2BM) : ONLY(L1BM)};
    for (int i = 0; i < 2; i++) {
        const Operand *operand = &transfer->operands[i];
        if (!check_operand(fault, operand, places[i], 0) || !check_alignment(fault, transfer, operand))
            return false;
        if (operand->words != 2)
            return FAULT(fault, operand->at, "an L2BM transfer takes $lb, not $llb");
    }
    return true;
}

static bool check_counts(Scanner *scanner, const Expression *expression) {
    bool writes_pes = expression->unit < FORWARDING_UNITS;
    int least = expression->unit < UNIT_DAR_WRITE ? expression->input_count + 1 : 0;
    if (expression->operand_count < least)
        return FAULT(scanner->fault, scanner->at, "expected %d input%s and an output", expression->input_count,
                     expression->input_count == 1 ? "" : "s");
    if (!writes_pes && expression->operand_count > least)
        return FAULT(scanner->fault, expression->operands[least].at, "too many operands");
    return writes_pes || !expression->zero_flush.given ||
           FAULT(scanner->fault, expression->at, "only an instruction that writes to the PEs can have a mask");
}

bool parse_check_operands(Scanner *scanner, Expression *expression) {
    Fault *fault = scanner->fault;
    const Operand *operands = expression->operands;
    if (expression->unit == UNIT_L1BM_DOWN && expression->operand_count && !place_in(operands[0].place, L1BM_PLACES))
        expression->unit = UNIT_L1BM_UP;
    if (!check_counts(scanner, expression))
        return false;
    switch (expression->unit) {
    case UNIT_ALU:
        return check_alu(fault, expression) && check_outputs(fault, expression);
    case UNIT_MAU:
        return check_mau(fault, expression) && check_outputs(fault, expression);
    case UNIT_L1BM_DOWN:
        return check_outputs(fault, expression) && check_l1bm_down(fault, expression);
    case UNIT_MATRIX_READ:
        return check_matrix_rows(fault, expression, &operands[0]) && check_outputs(fault, expression);
    case UNIT_MATRIX_WRITE:
        return check_operand(fault, &operands[0], PE_INPUTS, NEGATE | (expression->type == 'h' ? ROUND : WIDEN)) &&
               check_matrix_rows(fault, expression, &operands[1]);
    case UNIT_L1BM_UP:
        return check_l1bm_up(fault, expression);
    case UNIT_L2BM:
        return check_l2bm(fault, expression);
    default:
        return true;
    }
}
