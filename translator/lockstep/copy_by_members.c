/* A lane holds only scalars.
 *     a[i] = p;   =>   to = &a[i]; to->x = p.x; to->y = p.y; */
#include "translator/lockstep/passes.h"

/* A loop would keep the whole record out of the registers. */
enum { LONGEST_SPELT_OUT = 16 };

/* Unsigned words keep every bit, whichever member is in use. */
static IrExpr *as_words(IrBuilder b, IrExpr *place) {
    Arena *arena = b.module->arena;
    int64_t width = place->type->alignment < 8 ? place->type->alignment : 8;
    const IrType *words = ir_array_type(arena, ir_integer_type(width, true), place->type->size / width);
    return ir_dereference(b, ir_convert(b, ir_pointer_type(arena, words), ir_address(b, place)));
}

static void copy(IrBuilder b, IrExpr *to, IrExpr *from) {
    const IrType *type = to->type;
    if (type->is_union) {
        copy(b, as_words(b, to), as_words(b, from));
    } else if (type->kind == IR_ARRAY && type->length <= LONGEST_SPELT_OUT) {
        for (int64_t i = 0; i < type->length; i++)
            copy(b, ir_element(b, to, ir_i64(b, i)), ir_element(b, from, ir_i64(b, i)));
    } else if (type->kind == IR_ARRAY) {
        IrExpr *index;
        IrBuilder body = ir_open_range(b, ir_i64(b, type->length), &index);
        copy(body, ir_element(b, to, index), ir_element(b, from, index));
    } else if (type->kind == IR_RECORD) {
        LIST_FOR (field, type->fields)
            copy(b, ir_field(b, to, field), ir_field(b, from, field));
    } else {
        ir_assign(b, to, from);
    }
}

/* Copying the first members may change what the address was made of. */
static IrExpr *pinned(IrBuilder b, IrExpr *place) {
    return place->kind == IR_VARIABLE ? place : ir_dereference(b, ir_temporary(b, "record", ir_address(b, place)));
}

static void copy_record(IrBuilder b, IrExpr *to, IrExpr *value) {
    if (value->kind != IR_SELECT) {
        copy(b, to, pinned(b, value));
        return;
    }
    copy_record(ir_open_if(b, value->operands[0]), to, value->operands[1]);
    copy_record(ir_open_other(b), to, value->operands[2]);
}

static void expand_assignment(IrBuilder b, IrStmt *assignment, void *unused) {
    (void)unused;
    if (assignment->target->type->kind == IR_RECORD)
        copy_record(b, pinned(b, assignment->target), assignment->value);
    else
        ir_append(b, assignment);
}

void copy_by_members(Translation *translation, IrFunction *kernel) {
    ir_rewrite(builder_for_body(translation, kernel), IR_ASSIGN, expand_assignment, NULL);
}
