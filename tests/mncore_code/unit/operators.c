/* Every operator and conversion, on every type, gives on the simulator what it gives on the host. */
#include "check.h"
#include "reference.h"
#include "rig.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

/* Each has sequences of its own, or is worked out on the host. */
typedef enum Operands { IN_LANES, LAST_IS_CONSTANT, LAST_IS_INVARIANT, ALL_INVARIANT, OPERAND_KINDS } Operands;

typedef struct Case {
    IrExprKind operation;
    IrTypeKind type, from;
    int count;
    Operands operands;
} Case;

static int rounds = 3;

static bool is_shared(Case test, int number) {
    return test.operands == ALL_INVARIANT || (test.operands != IN_LANES && number == test.count - 1);
}

static IrTypeKind operand_type(Case test, int number) {
    return test.operation == IR_SELECT && number > 0 ? test.type : test.from;
}

static void draw_operands(Rig *rig, Case test, MnCell inputs[][RIG_LANES]) {
    bool shifts = test.operation == IR_SHIFT_LEFT || test.operation == IR_SHIFT_RIGHT;
    for (int number = 0; number < test.count; number++)
        for (int lane = 0; lane < RIG_LANES; lane++) {
            MnCell *cell = &inputs[number][lane];
            if (lane > 0 && is_shared(test, number))
                *cell = inputs[number][0];
            else if (number == 1 && shifts)
                *cell = (MnCell)rig_random_below(rig, 8 * mn_type_size(test.type));
            else if (number == 1 && test.operation != IR_SELECT && rig_random_below(rig, 8) == 0)
                *cell = inputs[0][lane];
            else
                *cell = rig_random_cell(rig, operand_type(test, number));
        }
}

/* The machine's products may round the other way, and the low part of a constant's reciprocal may underflow. */
static bool is_close_enough(Case test, MnCell want, MnCell got) {
    if (!is_real(test.type) || (test.operation != IR_MULTIPLY && test.operation != IR_DIVIDE))
        return false;
    double wanted = mn_cell_to_real(test.type, want), value = mn_cell_to_real(test.type, got);
    if (test.operation == IR_MULTIPLY && test.type == IR_F32)
        return nextafterf((float)wanted, (float)value) == value;
    if (test.operation == IR_MULTIPLY)
        return nextafter(wanted, value) == value;
    bool is_tiny = test.operands == LAST_IS_CONSTANT && fabs(wanted) < 0x1p-940;
    return is_tiny && nextafter(nextafter(wanted, value), value) == value;
}

static void check_round(Rig *rig, Case test) {
    MnCell inputs[IR_MAX_OPERANDS][RIG_LANES] = {0}, invariants[IR_MAX_OPERANDS], results[RIG_LANES];
    MnValue values[IR_MAX_OPERANDS];
    MnBlock *block = mn_block_new(&rig->arena, true);
    draw_operands(rig, test, inputs);
    for (int number = 0; number < test.count; number++) {
        IrTypeKind type = operand_type(test, number);
        invariants[number] = inputs[number][0];
        values[number] = !is_shared(test, number)            ? rig_input(block, type, number)
                         : test.operands == LAST_IS_CONSTANT ? mn_constant(block, type, invariants[number])
                                                             : mn_invariant(block, type, number);
    }
    const MnCode *code = rig_compile(rig, block, mn_operate(block, test.operation, test.type, values, test.count));
    rig_apply(rig, code, invariants, inputs, test.count, results);
    for (int lane = 0; lane < RIG_LANES; lane++) {
        MnCell operands[] = {inputs[0][lane], inputs[1][lane], inputs[2][lane]}, want;
        if (!reference_operate(test.operation, test.type, test.from, operands, &want) ||
            reference_agrees(test.type, want, results[lane]) || is_close_enough(test, want, results[lane]))
            continue;
        fprintf(stderr,
                "'%s' from %s to %s (kind %d) of %#" PRIx64 " and %#" PRIx64 " is %#" PRIx64 ", not %#" PRIx64 "\n",
                ir_operator_symbol(test.operation), ir_type(test.from)->name, ir_type(test.type)->name, test.operands,
                operands[0], operands[1], results[lane], want);
        exit(1);
    }
    arena_free(&rig->arena);
}

static void check(Rig *rig, IrExprKind operation, IrTypeKind type, IrTypeKind from, int count) {
    bool is_long = operation == IR_MULTIPLY || operation == IR_DIVIDE || operation == IR_REMAINDER;
    for (Operands operands = 0; operands < OPERAND_KINDS; operands++)
        for (int round = 0; round < (is_long ? 8 * rounds : rounds); round++)
            check_round(rig, (Case){operation, type, from, count, operands});
}

static void check_operators_of(Rig *rig, IrTypeKind type) {
    check(rig, IR_NEGATE, type, type, 1);
    for (IrExprKind operation = IR_ADD; operation <= (is_real(type) ? IR_DIVIDE : IR_BIT_XOR); operation++)
        check(rig, operation, type, type, 2);
    if (!is_real(type))
        check(rig, IR_COMPLEMENT, type, type, 1);
    for (IrExprKind operation = IR_EQUAL; operation <= IR_GREATER_EQUAL; operation++)
        check(rig, operation, IR_BOOL, type, 2);
    check(rig, IR_SELECT, type, IR_BOOL, 3);
}

/* With x = 1 + 2^-30, the product x * x needs more bits than a double has. */
static void check_contraction(Rig *rig, bool contracts) {
    MnCell inputs[2][RIG_LANES], results[RIG_LANES];
    for (int lane = 0; lane < RIG_LANES; lane++) {
        inputs[0][lane] = mn_cell_of_real(IR_F64, 1 + 0x1p-30);
        inputs[1][lane] = mn_cell_of_real(IR_F64, 1 + 0x1p-29);
    }
    MnBlock *block = mn_block_new(&rig->arena, contracts);
    MnValue x = rig_input(block, IR_F64, 0), square = mn_operate(block, IR_MULTIPLY, IR_F64, (MnValue[]){x, x}, 2);
    MnValue rest = mn_operate(block, IR_SUBTRACT, IR_F64, (MnValue[]){rig_input(block, IR_F64, 1), square}, 2);
    rig_apply(rig, rig_compile(rig, block, rest), NULL, inputs, 2, results);
    CHECK_EQUAL(contracts ? -0x1p-60 : 0, mn_cell_to_real(IR_F64, results[0]));
}

static void check_nan_test(Rig *rig, IrTypeKind type) {
    const double values[] = {NAN, -NAN, INFINITY, -INFINITY, 0, 1};
    MnCell inputs[1][RIG_LANES], results[RIG_LANES];
    for (int lane = 0; lane < RIG_LANES; lane++)
        inputs[0][lane] = mn_cell_of_real(type, values[lane % COUNT_OF(values)]) | (type == IR_F32 ? UINT32_MAX : 0);
    MnBlock *block = mn_block_new(&rig->arena, true);
    MnValue x = rig_input(block, type, 0), differs = mn_operate(block, IR_NOT_EQUAL, IR_BOOL, (MnValue[]){x, x}, 2);
    rig_apply(rig, rig_compile(rig, block, differs), NULL, inputs, 1, results);
    for (int lane = 0; lane < COUNT_OF(values); lane++)
        CHECK_EQUAL(isnan(values[lane]) != 0, results[lane]);
}

static void check_integer_functions(Rig *rig) {
    static const char *const names[] = {"accc_count_ones", "accc_leading_zeros", "min", "max"};
    for (int which = 0; which < COUNT_OF(names); which++) {
        MnCell inputs[2][RIG_LANES], results[RIG_LANES];
        IrTypeKind type = which == 3 ? IR_I64 : IR_U64;
        draw_operands(rig, (Case){IR_MATH, type, type, 2, IN_LANES}, inputs);
        MnBlock *block = mn_block_new(&rig->arena, true);
        MnValue values[] = {rig_input(block, type, 0), rig_input(block, type, 1)};
        MnValue value = mn_math(block, names[which], which < 2 ? IR_I32 : type, values, which < 2 ? 1 : 2);
        rig_apply(rig, rig_compile(rig, block, value), NULL, inputs, 2, results);
        for (int lane = 0; lane < RIG_LANES; lane++) {
            MnCell x = inputs[0][lane], y = inputs[1][lane];
            const MnCell wanted[] = {(MnCell)__builtin_popcountll(x), x ? (MnCell)__builtin_clzll(x) : 64,
                                     x < y ? x : y, (int64_t)x > (int64_t)y ? x : y};
            CHECK_EQUAL(wanted[which], results[lane]);
        }
    }
}

static void check_bit_casts(Rig *rig, IrTypeKind real, IrTypeKind integer, const char *to_bits, const char *from_bits) {
    MnCell inputs[1][RIG_LANES], bits[1][RIG_LANES], results[RIG_LANES];
    draw_operands(rig, (Case){IR_MATH, integer, real, 1, IN_LANES}, inputs);
    MnBlock *block = mn_block_new(&rig->arena, true);
    MnValue value = mn_math(block, to_bits, integer, (MnValue[]){rig_input(block, real, 0)}, 1);
    rig_apply(rig, rig_compile(rig, block, value), NULL, inputs, 1, bits[0]);
    block = mn_block_new(&rig->arena, true);
    value = mn_math(block, from_bits, real, (MnValue[]){rig_input(block, integer, 0)}, 1);
    rig_apply(rig, rig_compile(rig, block, value), NULL, bits, 1, results);
    for (int lane = 0; lane < RIG_LANES; lane++) {
        uint64_t memory = 0;
        mn_cell_to_memory(real, inputs[0][lane], &memory);
        CHECK_EQUAL(memory, bits[0][lane]);
        CHECK(reference_agrees(real, inputs[0][lane], results[lane]));
    }
}

/* An argument gives more rounds. */
int main(int argc, char **argv) {
    static const IrTypeKind promoted[] = {IR_I32, IR_U32, IR_I64, IR_U64, IR_F32, IR_F64};
    if (argc > 1)
        rounds = atoi(argv[1]);
    Rig *rig = rig_open();
    for (int i = 0; i < COUNT_OF(promoted); i++)
        check_operators_of(rig, promoted[i]);
    check(rig, IR_NOT, IR_BOOL, IR_BOOL, 1);
    check(rig, IR_AND, IR_BOOL, IR_BOOL, 2);
    check(rig, IR_OR, IR_BOOL, IR_BOOL, 2);
    for (IrTypeKind from = IR_BOOL; from <= IR_F64; from++)
        for (IrTypeKind to = IR_BOOL; to <= IR_F64; to++)
            check(rig, IR_CONVERT, to, from, 1);
    check_contraction(rig, true);
    check_contraction(rig, false);
    check_nan_test(rig, IR_F32);
    check_nan_test(rig, IR_F64);
    check_integer_functions(rig);
    check_bit_casts(rig, IR_F32, IR_U32, "accc_f32_to_bits", "accc_f32_from_bits");
    check_bit_casts(rig, IR_F64, IR_U64, "accc_f64_to_bits", "accc_f64_from_bits");
    rig_close(rig);
    return 0;
}
