#include "translator/lower/lowering.h"

#include <string.h>

typedef struct LoweredRecord {
    const IrType *type;
    Map fields; /* Member to IrField. */
} LoweredRecord;

bool is_flat_array(const Type *type) {
    return type->kind == TYPE_ARRAY && (type->length <= 0 || is_flat_array(type->base));
}

static const Type *without_arrays(const Type *type) {
    while (type->kind == TYPE_ARRAY)
        type = type->base;
    return type;
}

/* No address space holds it, and sums of such sizes would overflow. */
static bool is_too_large(const Type *type) {
    while (is_flat_array(type))
        type = type->base;
    return type_size(type) < 0 || type_size(type) > INT64_C(1) << 56;
}

static bool can_lower(const Type *type) {
    if (is_too_large(type))
        return false;
    type = without_arrays(type);
    switch (type->kind) {
    case TYPE_INTEGER:
        return type_size(type) <= 8;
    case TYPE_FLOAT:
        return type->basic != BASIC_FLOAT16 && type->basic != BASIC_FLOAT128;
    case TYPE_COMPLEX:
        return type->base->kind == TYPE_FLOAT && can_lower(type->base);
    case TYPE_RECORD:
        return type->record->is_complete && !type->record->is_opaque;
    default:
        return type->kind != TYPE_FUNCTION && type->kind != TYPE_OPAQUE;
    }
}

static const IrType *lower_float(Lowering *l, const Type *type) {
    if (type->basic != BASIC_LONG_DOUBLE)
        return ir_type(type_size(type) == 4 ? IR_F32 : IR_F64);
    Translation *translation = l->translation;
    if (!translation->target->has_long_double && !translation->has_warned_of_long_double) {
        diag_warning(translation->diagnostics, l->b.loc, "long double is computed as double on target %s",
                     translation->target->name);
        translation->has_warned_of_long_double = true;
    }
    return ir_type(IR_F80);
}

static IrField *add_field(Lowering *l, IrType *record, const char *name, const IrType *type, int64_t offset) {
    IrField *field = ARENA_NEW(l->arena, IrField);
    *field = (IrField){arena_format(l->arena, "%s_%d", name, record->fields.count), type, offset, false};
    LIST_PUSH(l->arena, record->fields, field);
    return field;
}

static void fill_gap(Lowering *l, IrType *record, int64_t from, int64_t to) {
    if (to > from)
        add_field(l, record, "filler", ir_array_type(l->arena, ir_type(IR_U8), to - from), from)->is_filler = true;
}

/* Files that are translated together each have their own Record for a struct, and must agree on one type for it. */
static const IrType *intern_record(Lowering *l, IrType *record, const char *tag) {
    Buffer layout = buffer_new(l->arena);
    buffer_printf(&layout, "%s %d %lld", tag, record->is_union, (long long)record->alignment);
    LIST_FOR (field, record->fields)
        buffer_printf(&layout, " %s %s", field->name, field->type->name);
    const IrType *known = map_get_name(&l->records_by_layout, layout.bytes);
    if (known)
        return known;
    record->name = arena_format(l->arena, "%s_%d", tag, ++l->b.module->last_id);
    map_put_name(l->arena, &l->records_by_layout, layout.bytes, record);
    return record;
}

static const LoweredRecord *lower_record(Lowering *l, const Record *record) {
    LoweredRecord *lowered = map_get(&l->records, record);
    if (lowered)
        return lowered;
    lowered = ARENA_NEW(l->arena, LoweredRecord);
    IrType *type = ARENA_NEW(l->arena, IrType);
    *type =
        (IrType){.kind = IR_RECORD, .size = record->size, .alignment = record->alignment, .is_union = record->is_union};
    int64_t end = 0;
    LIST_FOR (member, record->members) {
        if (member->bit_width || is_flat_array(member->type) || !can_lower(member->type) || !type_size(member->type))
            continue;
        bool is_pointer = member->type->kind == TYPE_POINTER;
        const IrType *field_type =
            is_pointer ? ir_pointer_type(l->arena, ir_type(IR_VOID)) : lower_type(l, member->type);
        fill_gap(l, type, end, member->offset);
        IrField *field = add_field(l, type, member->name ? member->name : "anonymous", field_type, member->offset);
        map_put(l->arena, &lowered->fields, member, field);
        end = record->is_union ? 0 : member->offset + field_type->size;
    }
    fill_gap(l, type, end, record->size);
    lowered->type = intern_record(l, type, record->tag ? record->tag : "record");
    map_put(l->arena, &l->records, record, lowered);
    return lowered;
}

const IrType *lower_type(Lowering *l, const Type *type) {
    if (!can_lower(type))
        lower_error(l, l->b.loc, "device code cannot use the type '%s'", type_describe(l->arena, type));
    switch (type->kind) {
    case TYPE_BOOL:
        return ir_type(IR_BOOL);
    case TYPE_INTEGER:
        return ir_integer_type(type_size(type), type_is_unsigned(type));
    case TYPE_FLOAT:
        return lower_float(l, type);
    case TYPE_COMPLEX:
        return ir_complex_type(l->arena, lower_float(l, type->base));
    case TYPE_POINTER:
        return ir_pointer_type(l->arena, can_lower(type->base) ? lower_type(l, type->base) : ir_type(IR_VOID));
    case TYPE_ARRAY:
        if (is_flat_array(type))
            return lower_type(l, type->base);
        return ir_array_type(l->arena, lower_type(l, type->base), type->length);
    case TYPE_RECORD:
        return lower_record(l, type->record)->type;
    default:
        return ir_type(IR_VOID);
    }
}

const IrField *lower_member(Lowering *l, const Type *record, const Member *member) {
    return map_get(&lower_record(l, record->record)->fields, member);
}

IrExpr *lower_length(Lowering *l, const Type *array) {
    const Node *length = array->length_expression;
    if (!length && array->length == LENGTH_UNKNOWN)
        lower_error(l, l->b.loc, "the size of '%s' is not known here", type_describe(l->arena, array));
    if (!length)
        return ir_i64(l->b, array->length);
    IrExpr *bound = map_get(&l->frame->extents, length);
    return bound ? bound : lower_value_as(l, length, ir_type(IR_I64));
}

void bind_extents(Lowering *l, const Type *type) {
    for (; type->kind == TYPE_POINTER || type->kind == TYPE_ARRAY; type = type->base) {
        const Node *length = type->length_expression;
        if (length && !map_get(&l->frame->extents, length))
            map_put(l->arena, &l->frame->extents, length, ir_snapshot(l->b, "extent", lower_length(l, type)));
    }
}

IrExpr *lower_element_count(Lowering *l, const Type *type) {
    if (!is_flat_array(type))
        return ir_i64(l->b, 1);
    IrExpr *length = lower_length(l, type);
    return ir_binary(l->b, IR_MULTIPLY, length, lower_element_count(l, type->base));
}
