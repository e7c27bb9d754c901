/* Turns each atomic statement into one instruction where the hardware has it, else into a compare-and-swap loop, and
 * for values that are too wide for that, into a section under a lock. */
#include "translator/analysis/usage.h"
#include "translator/ir/values.h"
#include "translator/kernel/passes.h"

typedef struct Expander {
    Translation *translation;
    IrVar *lock;
} Expander;

static IrExpr *call_on_word(IrBuilder b, const char *operation, IrExpr *word, IrExpr *first, IrExpr *second) {
    const IrType *type = word->type->base;
    const char *name = arena_format(b.module->arena, "accc_atomic_%s_%s", operation, type->name);
    return ir_call_builtin(b, name, type,
                           (IrExpr *[IR_MAX_OPERANDS]){word, first ? ir_convert(b, type, first) : NULL, second});
}

static IrExpr *as_word_pointer(IrBuilder b, IrExpr *place, int64_t size) {
    return ir_convert(b, ir_pointer_type(b.module->arena, ir_integer_type(size, true)), ir_address(b, place));
}

static void emit_body(IrBuilder b, const IrStmt *atomic) {
    ir_emit(b, IR_BLOCK)->body = atomic->body;
}

static void expand_plainly(IrBuilder b, const IrStmt *atomic) {
    ir_assign(b, atomic->arguments.items[0], atomic->target);
    if (atomic->value) {
        emit_body(b, atomic);
        ir_assign(b, atomic->target, atomic->value);
    }
}

static const char *instruction_for(const TargetFacts *target, const IrExpr *value) {
    if (ir_is_float(value->type))
        return target->has_float_atomic_add && (value->kind == IR_ADD || value->kind == IR_SUBTRACT) ? "add" : NULL;
    switch (value->kind) {
    case IR_ADD:
    case IR_SUBTRACT:
        return "add";
    case IR_BIT_AND:
        return "and";
    case IR_BIT_OR:
        return "or";
    case IR_BIT_XOR:
        return "xor";
    default:
        return NULL;
    }
}

static bool expand_as_instruction(const TargetFacts *target, IrBuilder b, const IrStmt *atomic) {
    IrExpr *old = atomic->arguments.items[0];
    if (old->type->size < 4 || atomic->body->statements.count != 1 ||
        atomic->body->statements.items[0]->kind != IR_ASSIGN)
        return false;
    IrExpr *value = atomic->body->statements.items[0]->value,
           *word = as_word_pointer(b, atomic->target, old->type->size), *seen;
    const char *instruction = instruction_for(target, value);
    if (!mentions_variable(value, old->variable)) {
        seen = ir_from_bits(b, old->type, call_on_word(b, "exchange", word, ir_to_bits(b, value), NULL));
    } else if (!instruction) {
        return false;
    } else {
        bool is_left = ir_is_variable(value->operands[0], old->variable);
        IrExpr *operand = value->operands[is_left];
        if (mentions_variable(operand, old->variable))
            return false;
        if (!is_left && (value->kind == IR_SUBTRACT || !ir_is_variable(value->operands[1], old->variable)))
            return false;
        if (!ir_is_float(old->type))
            operand = ir_to_bits(b, operand);
        if (value->kind == IR_SUBTRACT)
            operand = ir_unary(b, IR_NEGATE, operand);
        seen =
            call_on_word(b, instruction, ir_is_float(old->type) ? ir_address(b, atomic->target) : word, operand, NULL);
    }
    ir_assign(b, old, seen);
    emit_body(b, atomic);
    return true;
}

/* A value that is smaller than the smallest atomic is updated within the aligned word around it. */
static void expand_as_swap_loop(const TargetFacts *target, IrBuilder b, const IrStmt *atomic) {
    IrExpr *old = atomic->arguments.items[0];
    int64_t size = old->type->size, word_size = size > target->smallest_atomic ? size : target->smallest_atomic;
    IrExpr *word = as_word_pointer(b, atomic->target, word_size);
    const IrType *word_type = word->type->base, *wide = ir_type(word_size == 8 ? IR_U64 : IR_U32);
    IrExpr *shift = ir_integer(b, wide, 0);
    if (word_size > size) {
        IrExpr *byte = ir_binary_number(b, IR_BIT_AND, ir_convert(b, ir_type(IR_I64), word), word_size - 1);
        byte = ir_temporary(b, "byte", byte);
        word = ir_offset_bytes(b, word, ir_unary(b, IR_NEGATE, byte), word_type);
        shift = ir_binary_number(b, IR_MULTIPLY, ir_convert(b, wide, byte), 8);
    }
    word = ir_temporary(b, "word", word);
    IrExpr *seen = call_on_word(b, "load", word, NULL, NULL), *bits = ir_convert(b, wide, seen);
    IrLabel *done = ir_new_label(b);
    IrBuilder attempt = atomic->value ? ir_open_repeat(b, ir_i32(b, 1)) : b;
    ir_assign(attempt, old, ir_from_bits(b, old->type, ir_binary(b, IR_SHIFT_RIGHT, bits, shift)));
    if (!atomic->value)
        return;
    emit_body(attempt, atomic);
    IrExpr *wanted = ir_binary(b, IR_SHIFT_LEFT, ir_convert(b, wide, ir_to_bits(b, atomic->value)), shift);
    if (word_size > size) {
        IrExpr *mask = ir_binary(b, IR_SHIFT_LEFT, ir_integer(b, wide, (1 << 8 * size) - 1), shift);
        wanted = ir_binary(b, IR_BIT_OR, wanted, ir_binary(b, IR_BIT_AND, bits, ir_unary(b, IR_COMPLEMENT, mask)));
    }
    IrExpr *found = call_on_word(attempt, "compare_exchange", word, seen, ir_convert(b, word_type, wanted));
    ir_goto(ir_open_if(attempt, ir_binary(b, IR_EQUAL, ir_convert(b, wide, found), bits)), done);
    ir_assign(attempt, seen, found);
    ir_place_label_if_used(b, done);
}

/* Under the lock, each word still moves by an atomic, since plain accesses could be served by a stale cache. */
static void move_words(IrBuilder b, IrExpr *shared, IrExpr *own, bool stores) {
    IrExpr *there = as_word_pointer(b, shared, 4), *here = as_word_pointer(b, own, 4), *index;
    b = ir_open_range(b, ir_i32(b, own->type->size / 4), &index);
    if (stores)
        call_on_word(b, "exchange", ir_offset(b, there, index), ir_subscript(b, here, index), NULL);
    else
        ir_assign(b, ir_subscript(b, here, index), call_on_word(b, "load", ir_offset(b, there, index), NULL, NULL));
}

/* The holder releases the lock inside the loop: threads of a warp that left it first would wait for those still in it.
 */
static void expand_under_lock(Expander *expander, IrBuilder b, const IrStmt *atomic) {
    const IrType *u32 = ir_type(IR_U32);
    if (!expander->lock)
        expander->lock = ir_new_variable(b, "lock", ir_pointer_type(b.module->arena, u32), SOURCE_LOCK);
    IrExpr *lock = ir_variable(b, expander->lock), *const none[IR_MAX_OPERANDS] = {0};
    IrExpr *is_waiting = ir_temporary(b, "is_waiting", ir_i32(b, 1)), *copy = ir_local(b, "copy", atomic->target->type);
    IrBuilder attempt = ir_open_repeat(b, ir_truth(b, is_waiting));
    IrExpr *holder = call_on_word(attempt, "compare_exchange", lock, ir_integer(b, u32, 0), ir_integer(b, u32, 1));
    IrBuilder held = ir_open_if(attempt, ir_binary_number(b, IR_EQUAL, holder, 0));
    ir_call_builtin(held, "accc_fence", NULL, none);
    move_words(held, atomic->target, copy, false);
    IrStmt on_copy = *atomic;
    on_copy.target = copy;
    expand_plainly(held, &on_copy);
    if (atomic->value)
        move_words(held, atomic->target, copy, true);
    ir_call_builtin(held, "accc_fence", NULL, none);
    call_on_word(held, "exchange", lock, ir_integer(b, u32, 0), NULL);
    ir_assign(held, is_waiting, ir_i32(b, 0));
}

static void expand_atomic(IrBuilder b, IrStmt *atomic, void *state) {
    Expander *expander = state;
    const TargetFacts *target = expander->translation->target;
    const IrVar *root = ir_place_root(atomic->target);
    b = ir_open_block(b);
    if (root && !root->is_shared)
        expand_plainly(b, atomic);
    else if (!ir_is_scalar(atomic->target->type) || atomic->target->type->size > 8)
        expand_under_lock(expander, b, atomic);
    else if (!atomic->value || !expand_as_instruction(target, b, atomic))
        expand_as_swap_loop(target, b, atomic);
}

void expand_atomics(Translation *translation) {
    Expander expander = {translation, NULL};
    FunctionList functions = functions_of(translation);
    LIST_FOR (function, functions)
        ir_rewrite(builder_for_body(translation, function), IR_ATOMIC, expand_atomic, &expander);
}
