/* Lvalues: variables in registers and their parts, and loads and stores for all else. */
#include "backends/pezy/instrument/model/builder.h"

#include <assert.h>

typedef struct Place {
    const Node *node;
    const Symbol *variable; /* In registers; or NULL. */
    Value *temporary;       /* Or the aggregate is the result of an expression; or NULL. */
    int64_t offset;         /* Within either. */
    Value *address;         /* Otherwise. */
} Place;

int *place_slot(Builder *b, const Symbol *variable) {
    return map_get(&b->frame->slot_of_variable, variable);
}

/* A variable that a jump has kept from being declared gets a register when it is first named. */
static Value **register_of(Builder *b, const Symbol *variable) {
    const int *slot = place_slot(b, variable);
    if (!slot || *slot >= b->path.slots.count)
        place_declare(b, variable, NULL);
    return &b->path.slots.items[*place_slot(b, variable)];
}

static Value *address_of_object(Builder *b, const void *object) {
    Value *address = value_compute(b, (Key){VALUE_INPUT, .tag = object}, (Cost){0});
    address->is_pointer = address->is_origin = true;
    return address;
}

static Place locate(Builder *b, const Node *node);

static Place part_of(Builder *b, const Node *node, int64_t offset) {
    Place place = locate(b, node->kids[0]);
    place.node = node;
    place.offset += offset;
    if (place.address)
        place.address = sum_add(b, place.address, graph_integer(&b->graph, offset), 1);
    return place;
}

static Place locate_element(Builder *b, const Node *node) {
    int64_t index;
    if (node->kids[0]->type->kind == TYPE_ARRAY && type_size(node->type) >= 0 &&
        node_constant_integer(node->kids[1], &index))
        return part_of(b, node, (int64_t)((uint64_t)index * (uint64_t)type_size(node->type)));
    Typed base = evaluate_operand(b, node->kids[0]);
    return (Place){node, .address = arithmetic_binary(b, NODE_ADD, base, evaluate_operand(b, node->kids[1])).value};
}

static Place locate(Builder *b, const Node *node) {
    switch (node->kind) {
    case NODE_VAR:
        if (survey_is_in_registers(b->survey, node->symbol))
            return (Place){node, .variable = node->symbol};
        return (Place){node, .address = address_of_object(b, node->symbol)};
    case NODE_STRING:
        return (Place){node, .address = address_of_object(b, node)};
    case NODE_DEREFERENCE:
        return (Place){node, .address = evaluate(b, node->kids[0])};
    case NODE_SUBSCRIPT:
        return locate_element(b, node);
    case NODE_MEMBER:
        return part_of(b, node, node->member->offset);
    case NODE_REAL_PART:
    case NODE_IMAGINARY_PART:
        return part_of(b, node, node->kind == NODE_REAL_PART ? 0 : type_size(node->type));
    default:
        return (Place){node, .temporary = evaluate(b, node)};
    }
}

Value *place_address(Builder *b, const Node *node) {
    Place place = locate(b, node);
    return place.address ? place.address : value_input(b);
}

/* Shifting and masking, to read a bit-field or to write one. */
static Value *with_field_moved(Builder *b, const Node *node, Value *value) {
    if (!place_is_bit_field(node))
        return value;
    return value_compute(b, (Key){VALUE_COMPUTE, .tag = node->member, .operands = {value}}, (Cost){.slots = 2});
}

static Value *part_in_registers(Builder *b, Value *whole, int64_t offset) {
    while (whole->operation == VALUE_REPLACE) {
        if (whole->detail == offset)
            return whole->operands.items[1];
        whole = whole->operands.items[0];
    }
    return value_compute(b, (Key){VALUE_PART, offset, .operands = {whole}}, (Cost){0});
}

static Key key_of_load(Builder *b, const Place *place, const Address *address) {
    const Type *type = place->node->type;
    int64_t shape[] = {address->offset, address->scale, type_size(type)};
    Value *memory = b->path.slots.items[alias_class_of(type)];
    return (Key){VALUE_LOAD, (int64_t)hash_bytes(HASH_SEED, shape, sizeof shape),
                 .operands = {address->base, address->index, memory}};
}

static Value *load(Builder *b, const Place *place) {
    const Type *type = place->node->type;
    Note *note = note_of(b, place->node);
    note->is_read = true;
    note->address = place->address;
    Address address = sum_split_address(b, place->address);
    Key key = key_of_load(b, place, &address);
    bool is_volatile = type->qualifiers & (QUALIFIER_VOLATILE | QUALIFIER_ATOMIC);
    Value *value = is_volatile ? NULL : graph_find(&b->graph, &key, b->path.block);
    if (value)
        return value;
    value = note->load =
        value_effect(b, VALUE_LOAD, VALUES(address.base, address.index), (Cost){0}, ARENA_NEW(b->arena, Point));
    value->is_pointer = type->kind == TYPE_POINTER;
    if (is_volatile) {
        LIST_PUSH(b->arena, b->graph.roots, value);
        return value;
    }
    value->hoisted_from = b->path.is_dead ? NULL : loop_to_leave(b, &key, false, b->frame->instance);
    if (value->hoisted_from)
        value->block = value->hoisted_from->preheader;
    graph_remember(&b->graph, &key, value, value->block);
    return value;
}

static Value *read(Builder *b, const Place *place) {
    if (place->address)
        return with_field_moved(b, place->node, load(b, place));
    Value *whole = place->variable ? *register_of(b, place->variable) : place->temporary;
    assert(whole);
    if (place->node->kind == NODE_VAR)
        return whole;
    Value *part = part_in_registers(b, whole, place->offset);
    part->is_pointer |= place->node->type->kind == TYPE_POINTER && part->operation == VALUE_PART;
    return with_field_moved(b, place->node, part);
}

static void store(Builder *b, const Place *place, Value *value) {
    const Type *type = place->node->type;
    Note *note = note_of(b, place->node);
    note->is_written = true;
    note->address = place->address;
    Address address = sum_split_address(b, place->address);
    note->store =
        value_effect(b, VALUE_STORE, VALUES(address.base, address.index, value), (Cost){0}, ARENA_NEW(b->arena, Point));
    path_store_to(b, classes_stored_by(type), note->store);
    Key reload = key_of_load(b, place, &address);
    graph_remember(&b->graph, &reload, value, b->path.block);
}

static void write(Builder *b, const Place *place, Value *value) {
    value = with_field_moved(b, place->node, value);
    if (place->address) {
        store(b, place, value);
    } else if (place->variable) {
        Value *whole = *register_of(b, place->variable);
        if (place->node->kind != NODE_VAR)
            value = value_compute(b, (Key){VALUE_REPLACE, place->offset, .operands = {whole, value}}, (Cost){0});
        *register_of(b, place->variable) = value;
    }
}

/* The value of a constant at file scope is in the code. */
static Value *constant_variable(Builder *b, const Node *node) {
    const Symbol *symbol = node->kind == NODE_VAR ? node->symbol : NULL;
    if (!symbol || !symbol->definition || symbol->storage == STORAGE_AUTOMATIC || !type_is_arithmetic(symbol->type) ||
        symbol->type->qualifiers != QUALIFIER_CONST)
        return NULL;
    const Node *initializer = symbol->definition->kids[0];
    int64_t integer;
    if (initializer->kind == NODE_REAL || node_constant_integer(initializer, &integer))
        return evaluate_as(b, initializer, symbol->type);
    return value_literal(b, symbol, 0);
}

Value *place_read(Builder *b, const Node *node) {
    if (node->type->kind == TYPE_ARRAY || node->type->kind == TYPE_FUNCTION || node->type->kind == TYPE_VOID)
        return place_address(b, node);
    Value *constant = constant_variable(b, node);
    if (constant)
        return constant;
    Place place = locate(b, node);
    return read(b, &place);
}

/* The right side comes first. */
Value *place_assign(Builder *b, const Node *assignment) {
    const Node *target = assignment->kids[0];
    const Type *type = type_decayed(b->arena, target->type);
    Typed operand = assignment->kid_count == 2 ? evaluate_operand(b, assignment->kids[1])
                                               : (Typed){graph_integer(&b->graph, 1), type_basic(BASIC_INT)};
    Place place = locate(b, target);
    Value *old = NULL;
    if (assignment->kind != NODE_ASSIGN) {
        old = read(b, &place);
        operand = arithmetic_binary(b, node_applied_operator(assignment->kind), (Typed){old, type}, operand);
    }
    Value *value = arithmetic_convert(b, operand, type);
    write(b, &place, value);
    return assignment->kind == NODE_POST_INCREMENT || assignment->kind == NODE_POST_DECREMENT ? old : value;
}

void place_declare(Builder *b, const Symbol *variable, Value *initial) {
    if (survey_is_in_registers(b->survey, variable)) {
        int *slot = ARENA_NEW(b->arena, int);
        *slot = path_add_slot(b, initial ? initial : value_literal(b, NULL, 0));
        map_put(b->arena, &b->frame->slot_of_variable, variable, slot);
    } else if (initial) {
        Cost cost = {.slots = (int)((type_size(variable->type) + WORD_SIZE - 1) / WORD_SIZE)};
        path_store_to(b, classes_stored_by(variable->type), value_effect(b, VALUE_STORE, VALUES(initial), cost, NULL));
    }
}
