#include "simulators/mncore/assembly/statement.h"

#define AS_ROW(id, name, size) {name, size},
static const struct {
    const char *name;
    uint32_t size;
} places[] = {PLACES(AS_ROW)};

const char *place_name(Place place) {
    return places[place].name;
}

uint32_t place_size(Place place) {
    return places[place].size;
}

unsigned mask_cycles(Mask mask) {
    if (mask.entry < FIRST_FIXED_MASK)
        return ALL_CYCLES;
    unsigned cycles = 0;
    for (int cycle = 0; cycle < CYCLES; cycle++)
        cycles |= (mask.entry >> (CYCLES - 1 - cycle) & 1U) << cycle;
    return cycles;
}

bool input_is_addend(const Expression *expression, int index) {
    return expression->unit == UNIT_MAU && index == (expression->opcode == OP_VADD ? 1 : 2);
}

int input_bits(const Expression *expression, int index) {
    return input_is_addend(expression, index) ? sum_bits(expression->type) : type_bits(expression->type);
}

int input_long_words(const Expression *expression, int index) {
    if (expression->unit == UNIT_MATRIX_WRITE)
        return expression->operands[1].words / 2;
    return input_bits(expression, index) / type_bits(expression->type);
}

bool writes_mask(const Expression *expression) {
    for (int i = expression->input_count; i < expression->operand_count; i++)
        if (expression->operands[i].place == PLACE_MASK)
            return true;
    return false;
}

int transfer_stride(const Expression *transfer, const Operand *operand) {
    bool in_l2bm = operand->place == PLACE_L2BM;
    int long_words = operand->words / 2;
    switch (transfer->opcode) {
    case OP_L1BMP:
        return 1;
    case OP_L1BMM:
        return 4 * long_words;
    case OP_L1BMM4:
        return 16 * long_words;
    case OP_L2BM:
    case OP_L2BMB:
    case OP_L2BMI:
        return 16;
    case OP_L2BMB2:
        return in_l2bm ? 64 : 16;
    case OP_L2BMD:
        return in_l2bm ? 64 : 8;
    default:
        return 64;
    }
}

int transfer_span(const Expression *transfer, const Operand *operand) {
    return transfer->opcode == OP_L1BMP && operand->words == 4 ? MAB_PES + 1 : transfer_stride(transfer, operand);
}

unsigned transfer_receivers(const Expression *transfer) {
    if (transfer->operands[1].place != PLACE_L1BM)
        return 0;
    return transfer->opcode == OP_L2BMI ? ALL_L1BS & ~transfer->l1bs : transfer->l1bs;
}

const Operand *move_near_side(const Move *move) {
    return move->to.place == PLACE_L2BM || move->from.place == PLACE_DRAM ? &move->to : &move->from;
}

const Operand *move_far_side(const Move *move) {
    return move_near_side(move) == &move->to ? &move->from : &move->to;
}

uint64_t move_extent(const Move *move, const Operand *side, const Shape *shape) {
    uint64_t size = move->size;
    if (side == move_near_side(move))
        return size;
    switch (move->kind) {
    case MOVE_ALL:
        return side->place == PLACE_DRAM ? size / GROUPS : size;
    case MOVE_ACROSS:
        return size * shape->group_l2bs / GROUPS;
    case MOVE_DEAL:
        return side->place == PLACE_DRAM ? size / GROUPS : size * shape_l2bs(shape);
    default:
        return size;
    }
}

unsigned move_memories(const Operand *side, const Shape *shape) {
    int in_group = side->place == PLACE_L2BM ? shape->group_l2bs : 1;
    unsigned of_group = side->l2b == UNSPECIFIED ? (1U << in_group) - 1 : 1U << side->l2b;
    unsigned memories = 0;
    for (int group = 0; group < GROUPS; group++)
        if (side->group == UNSPECIFIED || side->group == group)
            memories |= of_group << group * in_group;
    return memories;
}

int level_size(Level level, const Shape *shape) {
    const int sizes[LEVEL_COUNT] = {GROUPS, shape->group_l2bs, L2B_L1BS, L1B_MABS, MAB_PES};
    return sizes[level];
}
