/* Declarations, initialisers, and the data that outlives a kernel: globals, static constants and strings. */
#include "translator/lower/lowering.h"

#include <string.h>

void bind_symbol(Lowering *l, const Symbol *symbol, IrExpr *place) {
    map_put(l->arena, &l->frame->places, symbol, place);
}

static IrExpr *global_place(Lowering *l, const char *name, const IrType *type, IrGlobal global) {
    IrVar *address = ir_new_variable(l->b, name, ir_pointer_type(l->arena, type), SOURCE_GLOBAL);
    address->global = global;
    return ir_dereference(l->b, ir_variable(l->b, address));
}

IrExpr *constant_bytes(Lowering *l, const char *name, const IrType *type, const char *bytes) {
    return global_place(l, name, type, (IrGlobal){.bytes = bytes, .size = type->size});
}

IrExpr *symbol_place(Lowering *l, const Node *use) {
    const Symbol *symbol = use->symbol;
    IrExpr *place = map_get(&l->frame->places, symbol);
    if (place)
        return place;
    if (symbol->kind != SYMBOL_VARIABLE)
        lower_error(l, use->loc, "device code cannot take the address of the function '%s'", symbol->name);
    if (!symbol->is_file_scope || symbol->is_thread_local)
        lower_error(l, use->loc, "device code cannot reach '%s' here", symbol->name);
    const char *key = acc_global_key(l->frame->acc->unit, symbol);
    const IrType *type = lower_type(l, symbol->type);
    place = map_get_name(&l->globals, key);
    if (!place) {
        place = global_place(l, symbol->name, type, (IrGlobal){.key = key});
        map_put_name(l->arena, &l->globals, key, place);
    }
    /* Another file may have declared it with another length. */
    return ir_dereference(l->b, ir_convert(l->b, ir_pointer_type(l->arena, type), ir_address(l->b, place)));
}

static bool note_unless_arithmetic(const Node *node, void *is_arithmetic) {
    bool is_leaf = node->kind == NODE_INTEGER || node->kind == NODE_REAL;
    bool is_operator =
        node->kind == NODE_CAST || node->kind == NODE_NEGATE || (node->kind >= NODE_ADD && node->kind <= NODE_BIT_XOR);
    if (!is_leaf && !is_operator)
        *(bool *)is_arithmetic = false;
    return is_operator;
}

IrExpr *constant_value_of(Lowering *l, const Symbol *symbol) {
    const Type *type = symbol->type;
    if (type->qualifiers != QUALIFIER_CONST || !symbol->definition || symbol->definition->kind != NODE_DECLARATION ||
        !symbol->definition->kids[0] || !(type_is_integer(type) || type->kind == TYPE_FLOAT))
        return NULL;
    bool is_arithmetic = true;
    node_walk(symbol->definition->kids[0], note_unless_arithmetic, &is_arithmetic);
    IrExpr *value = is_arithmetic ? lower_value_as(l, symbol->definition->kids[0], lower_type(l, type)) : NULL;
    return value && value->kind == IR_CONSTANT ? value : NULL;
}

IrVar *new_storage(Lowering *l, const char *name, const Type *type) {
    IrVar *storage = ir_new_variable(l->b, name, lower_type(l, type), SOURCE_ASSIGNED);
    if (type_alignment(type) > storage->type->alignment)
        storage->alignment = type_alignment(type);
    if (is_flat_array(type)) {
        storage->length = lower_element_count(l, type);
        storage->type = ir_pointer_type(l->arena, storage->type)->base;
    }
    return storage;
}

IrExpr *declare_storage(Lowering *l, IrVar *storage) {
    if (storage->length)
        l->b = ir_open_block(l->b);
    ir_declare(l->b, storage);
    return ir_variable(l->b, storage);
}

static void initialize_from_string(Lowering *l, IrExpr *array, const Node *string) {
    const IrType *element = array->type->base;
    for (int64_t i = 0; i < array->type->length && (size_t)((i + 1) * element->size) <= string->text_length; i++) {
        int64_t value = 0;
        memcpy(&value, string->text + i * element->size, (size_t)element->size);
        ir_assign(l->b, ir_element(l->b, array, ir_i64(l->b, i)), ir_integer(l->b, element, value));
    }
}

static void initialize_given_parts(Lowering *l, Place place, const Type *type, const Node *initializer) {
    if (initializer->kind == NODE_STRING && place.object->type->kind == IR_ARRAY) {
        initialize_from_string(l, place.object, initializer);
    } else if (initializer->kind != NODE_INITIALIZER_LIST) {
        store_place(l, place, lower_value(l, initializer));
    } else if (is_flat_array(type)) {
        lower_error(l, initializer->loc, "device code cannot initialise an array of no fixed size");
    } else {
        for (int i = 0; i < initializer->kid_count; i++) {
            const Node *part = initializer->kids[i];
            Place inner = part->member
                              ? member_place(l, place.object, type, part->member)
                              : (Place){ir_element(l->b, place.object, ir_i64(l->b, (int64_t)part->integer)), NULL};
            initialize_given_parts(l, inner, part->member ? part->member->type : type->base, part->kids[0]);
        }
    }
}

void lower_initializer(Lowering *l, Place place, const Type *type, const Node *initializer) {
    if (initializer->kind == NODE_INITIALIZER_LIST || type->kind == TYPE_ARRAY)
        ir_clear(l->b, place.object);
    initialize_given_parts(l, place, type, initializer);
}

/* Returns -1 unless the place is a fixed part of `whole`. */
static int64_t offset_in(const IrExpr *place, const IrVar *whole) {
    if (place->kind != IR_FIELD && place->kind != IR_ELEMENT)
        return ir_is_variable(place, whole) ? 0 : -1;
    int64_t outer = offset_in(place->operands[0], whole);
    if (outer < 0)
        return -1;
    return outer + (place->kind == IR_FIELD ? place->field->offset : place->operands[1]->integer * place->type->size);
}

static void write_constant(char *bytes, const IrExpr *constant) {
    enum { F80_BYTES = 10 }; /* The rest is padding, whose content would make the output vary. */
    union {
        float f32;
        double f64;
        long double f80;
        int64_t integer;
    } value;
    if (constant->type->kind == IR_F32)
        value.f32 = (float)constant->real;
    else if (constant->type->kind == IR_F64)
        value.f64 = (double)constant->real;
    else if (constant->type->kind == IR_F80)
        value.f80 = constant->real;
    else
        value.integer = constant->integer;
    memcpy(bytes, &value, constant->type->kind == IR_F80 ? F80_BYTES : (size_t)constant->type->size);
}

/* The bytes that an initialiser gives, or NULL if it does more than store constants. */
static const char *evaluate_initializer(Lowering *l, const Node *declaration, const IrType *type) {
    IrBuilder outer = l->b;
    l->b = ir_detached(outer);
    IrExpr *object = ir_local(l->b, "object", type);
    if (declaration->kids[0])
        initialize_given_parts(l, (Place){object, NULL}, declaration->symbol->type, declaration->kids[0]);
    const IrBlock *stores = l->b.block;
    l->b = outer;
    char *bytes = arena_alloc(l->arena, (size_t)type->size);
    LIST_FOR (store, stores->statements) {
        int64_t offset = store->kind == IR_ASSIGN ? offset_in(store->target, object->variable) : -1;
        if (offset < 0 || offset + store->target->type->size > type->size || store->value->kind != IR_CONSTANT)
            return NULL;
        write_constant(bytes + offset, store->value);
    }
    return bytes;
}

/* A table is better read from one copy in memory than filled by every thread. */
static bool lower_static_table(Lowering *l, const Node *declaration) {
    const Symbol *symbol = declaration->symbol;
    if (!type_is_const(symbol->type))
        lower_error(l, declaration->loc, "the static variable '%s' must be const, or declared outside device code",
                    symbol->name);
    const IrType *type = lower_type(l, symbol->type);
    enum { LARGEST_MEBIBYTES = 1024 };
    if (type->size > (int64_t)LARGEST_MEBIBYTES << 20)
        lower_error(l, declaration->loc, "the static variable '%s' is over %d MiB; declare it outside device code",
                    symbol->name, LARGEST_MEBIBYTES);
    const char *bytes = ir_is_scalar(type) ? NULL : evaluate_initializer(l, declaration, type);
    if (bytes)
        bind_symbol(l, symbol, constant_bytes(l, symbol->name, type, bytes));
    return bytes != NULL;
}

void lower_declaration(Lowering *l, const Node *declaration) {
    const Symbol *symbol = declaration->symbol;
    if (symbol->kind == SYMBOL_FUNCTION || symbol->is_file_scope)
        return;
    bind_extents(l, symbol->type);
    if (symbol->kind == SYMBOL_TYPEDEF || (symbol->storage == STORAGE_STATIC && lower_static_table(l, declaration)))
        return;
    IrExpr *place = declare_storage(l, new_storage(l, symbol->name, symbol->type));
    bind_symbol(l, symbol, place);
    if (declaration->kids[0])
        lower_initializer(l, (Place){place, NULL}, symbol->type, declaration->kids[0]);
    else if (symbol->storage == STORAGE_STATIC)
        ir_clear(l->b, place);
}
