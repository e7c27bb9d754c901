#include "translator/ir/type.h"

#include <assert.h>
#include <string.h>

#define AS_TYPE(id, type_name, bytes) \
    [IR_##id] = {.kind = IR_##id, .name = (type_name), .size = (bytes), .alignment = (bytes)},
static const IrType basic_types[] = {IR_BASIC_TYPES(AS_TYPE)};
#undef AS_TYPE

const IrType *ir_type(IrTypeKind basic) {
    assert(basic < IR_POINTER);
    return &basic_types[basic];
}

const IrType *ir_integer_type(int64_t size, bool is_unsigned) {
    assert(size == 1 || size == 2 || size == 4 || size == 8);
    return ir_type((is_unsigned ? IR_U8 : IR_I8) + __builtin_ctzll((uint64_t)size));
}

static const IrType *as_stored(Arena *arena, const IrType *type) {
    return type->kind == IR_POINTER ? ir_pointer_type(arena, ir_type(IR_VOID)) : type;
}

const IrType *ir_pointer_type(Arena *arena, const IrType *pointee) {
    IrType *type = ARENA_NEW(arena, IrType);
    *type = (IrType){.kind = IR_POINTER, .size = 8, .alignment = 8, .base = as_stored(arena, pointee)};
    type->name = arena_format(arena, "%s_p", type->base->name);
    return type;
}

const IrType *ir_array_type(Arena *arena, const IrType *element, int64_t length) {
    IrType *type = ARENA_NEW(arena, IrType);
    *type = (IrType){.kind = IR_ARRAY, .size = element->size * length, .alignment = element->alignment};
    type->base = as_stored(arena, element);
    type->length = length;
    type->name = arena_format(arena, "%s_x%lld", type->base->name, (long long)length);
    return type;
}

const IrType *ir_complex_type(Arena *arena, const IrType *part) {
    IrType *type = ARENA_NEW(arena, IrType);
    *type = (IrType){.kind = IR_RECORD, .size = 2 * part->size, .alignment = part->alignment, .base = part};
    type->is_complex = true;
    type->name = arena_format(arena, "complex_%s", part->name);
    for (int i = 0; i < 2; i++) {
        IrField *field = ARENA_NEW(arena, IrField);
        *field = (IrField){.name = i ? "im" : "re", .type = part, .offset = i * part->size};
        LIST_PUSH(arena, type->fields, field);
    }
    return type;
}

bool ir_same_type(const IrType *a, const IrType *b) {
    return a == b || strcmp(a->name, b->name) == 0;
}

bool ir_is_integer(const IrType *type) {
    return type->kind >= IR_BOOL && type->kind <= IR_I64;
}

bool ir_is_unsigned(const IrType *type) {
    return type->kind >= IR_BOOL && type->kind <= IR_U64;
}

bool ir_is_float(const IrType *type) {
    return type->kind >= IR_F32 && type->kind <= IR_F80;
}

bool ir_is_scalar(const IrType *type) {
    return type->kind != IR_ARRAY && type->kind != IR_RECORD;
}

bool ir_holds_array(const IrType *type) {
    LIST_FOR (field, type->fields)
        if (!field->is_filler && ir_holds_array(field->type))
            return true;
    return type->kind == IR_ARRAY;
}
