/* Loads and stores. A PE reaches only its own memory, so the host must know every address in device memory, or at least
 * the array that a load looks in. */
#include "backends/mncore/flatten/flattener.h"

static const IrField *innermost_member(const IrExpr *place) {
    while (place->kind == IR_ELEMENT || place->kind == IR_ADDRESS || place->kind == IR_OFFSET ||
           (place->kind == IR_DEREFERENCE && !ir_is_place(place->operands[0])))
        place = place->operands[0];
    if (place->kind != IR_FIELD || place->field->is_filler)
        return NULL;
    for (const IrExpr *part = place; part->kind == IR_FIELD || part->kind == IR_ELEMENT; part = part->operands[0])
        if (part->operands[0]->type->is_union)
            return NULL;
    return place->field;
}

static const char *name_of(const IrExpr *place) {
    while (place->kind != IR_VARIABLE && place->operand_count > 0)
        place = place->operands[place->kind == IR_SELECT];
    if (place->kind != IR_VARIABLE)
        return "a pointer";
    return place->variable->spelling ? place->variable->spelling : place->variable->name;
}

static const char *spelling_of(const IrExpr *place) {
    return place->spelling ? place->spelling : name_of(place);
}

static MemoryAccess access_to(Flattener *f, Pointer pointer, const IrExpr *place) {
    return (MemoryAccess){.origin = host_term(f, pointer.origin),
                          .type = place->type->kind == IR_POINTER ? term_type(place->type) : place->type,
                          .member = innermost_member(place),
                          .name = name_of(place),
                          .stores_before = f->stores.count};
}

static PrivateObject *object_at(Pointer pointer) {
    return leaf_of(pointer.origin) ? leaf_of(pointer.origin)->object : NULL;
}

/* The select that a term stands for, or NULL. */
static const IrExpr *choice_behind(const IrExpr *term) {
    while (leaf_of(term) && leaf_of(term)->definition)
        term = leaf_of(term)->definition;
    return term->kind == IR_SELECT ? term : NULL;
}

/* What a pointer is in the lanes that have chosen one of two origins, by its number among the operands. */
static Pointer arm_of(const IrExpr *choice, IrExpr *offset, int arm) {
    const IrExpr *offsets = choice_behind(offset);
    bool go_together = offsets && offsets->operands[0] == choice->operands[0];
    return (Pointer){choice->operands[arm], go_together ? offsets->operands[arm] : offset};
}

static IrExpr *load_at(Flattener *f, IrExpr *address, MemoryAccess access) {
    IrExpr *load = ARENA_NEW(f->arena, IrExpr);
    *load = (IrExpr){.kind = IR_DEREFERENCE, .type = term_type(access.type), .operand_count = 1, .operands = {address}};
    MemoryAccess *kept = ARENA_NEW(f->arena, MemoryAccess);
    *kept = access;
    map_put(f->arena, &f->loads, load, kept);
    return load;
}

static IrExpr *look_up(Flattener *f, IrExpr *offset, MemoryAccess access) {
    IrExpr *index = copy_of(f, offset), *value = new_variable(f, term_type(access.type));
    MnStmt *lookup = emit(f, MN_LOOKUP);
    lookup->variable = leaf_of(value)->number;
    lookup->type = access.type->kind;
    lookup->address = export_term(f, access.origin);
    lookup->index = export_term(f, index);
    lookup->name = access.name;
    return value;
}

static Value load_from_either(Flattener *f, const IrExpr *choice, IrExpr *offset, const IrExpr *place) {
    offset = hold(f, offset);
    Value if_true = load_from(f, arm_of(choice, offset, 1), place);
    return choose_value(f, choice->operands[0], if_true, load_from(f, arm_of(choice, offset, 2), place));
}

Value load_from(Flattener *f, Pointer pointer, const IrExpr *place) {
    if (object_at(pointer))
        return load_private(f, object_at(pointer), pointer.offset, place->type);
    MemoryAccess access = access_to(f, pointer, place);
    IrExpr *address = host_term(f, as_number(f, pointer));
    if (address)
        return as_type(f, place->type, load_at(f, address, access));
    if (access.origin && !mentions_counter(access.origin, 0, f->kernel->counts.count))
        return as_type(f, place->type, look_up(f, pointer.offset, access));
    if (choice_behind(pointer.origin))
        return load_from_either(f, choice_behind(pointer.origin), pointer.offset, place);
    refuse(f,
           "'%s' is read through a pointer that the iteration finds as it runs, and a PE cannot follow pointers; use "
           "subscripts into one array",
           spelling_of(place));
    return as_type(f, place->type, ir_i32(f->b, 0));
}

static void store_to_either(Flattener *f, const IrExpr *choice, IrExpr *offset, const IrExpr *place, Value value) {
    offset = hold(f, offset);
    value = hold_value(f, value);
    Path paths[] = {split_off(f, choice->operands[0]), f->path};
    for (int i = 0; i < COUNT_OF(paths); i++) {
        f->path = paths[i];
        store_to(f, arm_of(choice, offset, i + 1), place, value);
        paths[i] = f->path;
    }
    join(f, paths[0]);
}

void store_to(Flattener *f, Pointer pointer, const IrExpr *place, Value value) {
    if (object_at(pointer)) {
        store_private(f, object_at(pointer), pointer.offset, place->type, value);
        return;
    }
    MemoryAccess access = access_to(f, pointer, place);
    IrExpr *address = host_term(f, as_number(f, pointer));
    if (!access.origin && choice_behind(pointer.origin)) {
        store_to_either(f, choice_behind(pointer.origin), pointer.offset, place, value);
        return;
    }
    LIST_PUSH(f->arena, f->stores, access);
    if (!address) {
        refuse(f,
               "the place of '%s' depends on what the iteration computes, and a PE cannot scatter stores; let each "
               "iteration own its element, or store the subscripts in an array in an earlier loop",
               spelling_of(place));
        return;
    }
    MnStmt *store = emit(f, MN_STORE);
    store->condition = export_condition(f, path_condition(&f->path));
    store->type = access.type->kind;
    store->address = export_term(f, address);
    store->value = export_term(f, as_number(f, value));
    store->name = access.name;
}
