/* The pointers that device code can assign: those that it declares, and those that a private clause names. Such a
 * pointer is no descriptor, but a variable for its address and three for each dimension. */
#include "frontend/fortran/lower/expressions/arrays.h"
#include "frontend/fortran/lower/program.h"

#include <string.h>

FObject fl_local_pointer(FLowering *l, const FEntity *entity) {
    Node *address = fl_declare(l, entity->name, type_pointer(l->arena, fl_type(l, entity->type)), fl_index(l, 0));
    FObject object = {.type = entity->type, .rank = entity->bounds.count, .length = fl_declared_length(l, entity)};
    object.place = object.rank ? address : fl_unary(l, NODE_DEREFERENCE, address);
    object.is_allocated = fl_binary(l, NODE_NOT_EQUAL, address, fl_index(l, 0));
    const Type *index = type_basic(BASIC_LONG);
    for (int i = 0; i < object.rank; i++) {
        object.dimensions[i].lower = fl_declare(l, "lower", index, NULL);
        object.dimensions[i].extent = fl_declare(l, "extent", index, NULL);
        object.dimensions[i].stride = fl_declare(l, "stride", index, NULL);
    }
    return object;
}

static FObject assignable_pointer(FLowering *l, const FExpr *written) {
    const FExpr *name = fl_resolve(l, written);
    if (name->kind != FX_NAME || !entity_has(name->entity, F_POINTER) || !fl_is_own_variable(l, name->entity))
        fl_error(l, written->loc,
                 "device code can assign only to a pointer that it declares itself or that a private clause names");
    return fl_visible_object(l, name->entity);
}

static Node *address_variable(const FObject *pointer) {
    return pointer->rank ? pointer->place : pointer->place->kids[0];
}

static void disassociate(FLowering *l, const FExpr *written) {
    FObject pointer = assignable_pointer(l, written);
    fl_assign(l, address_variable(&pointer), fl_index(l, 0));
}

void fl_nullify(FLowering *l, const FStmt *statement) {
    LIST_FOR (pointer, statement->expressions)
        disassociate(l, pointer);
}

static Node *bound_value(FLowering *l, const FExpr *written) {
    return fl_evaluate_once(l, "bound", fl_as_index(l, fl_number_value(l, written)));
}

/* p(0:, 0:) gives new lower bounds, and p(1:n, 1:m) a new shape. */
static void apply_bounds(FLowering *l, FObject *target, FExprList bounds) {
    Node *stride = target->dimensions[0].stride;
    LIST_FOR (range, bounds) {
        if (range->kind != FX_RANGE || !range->operands[0] || !target->rank || range_index >= F_MAX_RANK)
            fl_error(l, range->loc, "expected the bounds of a pointer to an array");
        FDimension *dimension = &target->dimensions[range_index];
        dimension->lower = bound_value(l, range->operands[0]);
        if (!range->operands[1])
            continue;
        Node *span = fl_binary(l, NODE_SUBTRACT, bound_value(l, range->operands[1]), dimension->lower);
        dimension->extent = fl_not_negative(l, fl_binary(l, NODE_ADD, span, fl_index(l, 1)));
        dimension->stride = stride;
        stride = fl_binary(l, NODE_MULTIPLY, stride, dimension->extent);
        target->rank = bounds.count;
    }
}

void fl_pointer_assignment(FLowering *l, const FStmt *statement) {
    const FExpr *left = statement->expressions.items[0], *value = fl_resolve(l, statement->expressions.items[1]);
    bool has_bounds = left->kind == FX_APPLY;
    if (fl_is_intrinsic(value, "null")) {
        disassociate(l, left);
        return;
    }
    FObject pointer = assignable_pointer(l, has_bounds ? left->operands[0] : left), target = fl_object(l, value);
    if (target.rank && !target.is_value)
        target = fl_with_strides(l, target);
    if (has_bounds)
        apply_bounds(l, &target, left->arguments);
    if (target.is_value || target.rank != pointer.rank || (target.rank && !target.dimensions[target.rank - 1].extent))
        fl_error(l, value->loc, "device code cannot point to this");
    Node *address = address_variable(&pointer);
    /* The target may be a section of the pointer itself, so all of it is read before any is stored. */
    Node *first =
        fl_declare(l, "target", address->type,
                   fl_convert(l, address->type, target.rank ? target.place : fl_unary(l, NODE_ADDRESS, target.place)));
    for (int i = 0; i < pointer.rank; i++) {
        FDimension *dimension = &target.dimensions[i];
        dimension->lower = fl_evaluate_once(l, "lower", dimension->lower);
        dimension->extent = fl_evaluate_once(l, "extent", dimension->extent);
        dimension->stride = fl_evaluate_once(l, "stride", dimension->stride);
    }
    fl_assign(l, address, first);
    for (int i = 0; i < pointer.rank; i++) {
        fl_assign(l, pointer.dimensions[i].lower, target.dimensions[i].lower);
        fl_assign(l, pointer.dimensions[i].extent, target.dimensions[i].extent);
        fl_assign(l, pointer.dimensions[i].stride, target.dimensions[i].stride);
    }
}

typedef struct AssignmentSearch {
    const char *name;
    bool is_found;
} AssignmentSearch;

static bool note_assignment(const FStmt *statement, void *state) {
    AssignmentSearch *search = state;
    LIST_FOR (left, statement->expressions) {
        const FExpr *name = left->kind == FX_APPLY ? left->operands[0] : left;
        bool is_assigned = statement->kind == FS_NULLIFY || (statement->kind == FS_POINTER_ASSIGN && left_index == 0);
        search->is_found |= is_assigned && name->kind == FX_NAME && strcmp(name->text, search->name) == 0;
    }
    return !search->is_found;
}

NodeList fl_private_pointer(FLowering *l, const FExpr *name, const FStmt *construct) {
    NodeList parts = {0};
    if (name->kind != FX_NAME)
        return parts;
    AssignmentSearch search = {name->text, false};
    walk_statements(construct->body, note_assignment, &search);
    const FEntity *entity = search.is_found ? fl_resolve(l, name)->entity : NULL;
    if (!entity || !entity_has(entity, F_POINTER))
        return parts;
    /* The clause makes the copies that are used, so the originals need no declaration. */
    NodeList *outer = fl_begin_block(l);
    FObject pointer = fl_local_pointer(l, entity);
    const Node *declarations = fl_end_block(l, outer);
    for (int i = 0; i < declarations->kid_count; i++) {
        Symbol *part = declarations->kids[i]->symbol;
        part->storage = STORAGE_STATIC;
        part->spelling = name->text;
        LIST_PUSH(l->arena, parts, fl_symbol(l, part));
    }
    LIST_PUSH(l->arena, l->frame->hidden_pointers, ((FHiddenPointer){entity, map_get(&l->bound_objects, entity)}));
    fl_bind(l, entity, pointer);
    return parts;
}

void fl_end_private_pointers(FLowering *l, int count) {
    while (l->frame->hidden_pointers.count > count) {
        FHiddenPointer hidden = l->frame->hidden_pointers.items[--l->frame->hidden_pointers.count];
        map_put(l->arena, &l->bound_objects, hidden.entity, hidden.object);
    }
}
