/* Pointers that a run changes, as in a swap of two grids. On the device such a pointer is a number: the host's address.
 * Only assignments of fixed addresses and of other such pointers change it, so it has one of a few values, and a region
 * gets the device address that goes with the one that it has. */
#include "translator/acc/access.h"
#include "translator/acc/joins/joiner.h"

enum { MOST_VALUES = 8 };

static bool add_value(Joiner *j, FixedList *values, const Fixed *value) {
    LIST_FOR (known, *values)
        if (known == value)
            return false;
    if (values->count == MOST_VALUES)
        refuse_run(j, "a pointer takes more than %d values", MOST_VALUES);
    LIST_PUSH(j->arena, *values, value);
    return true;
}

static void add_values(Joiner *j, FixedList *values, FixedList more) {
    LIST_FOR (value, more)
        add_value(j, values, value);
}

static bool is_assigned(const Joiner *j, const Symbol *pointer) {
    LIST_FOR (assigned, j->assigned_pointers)
        if (assigned == pointer)
            return true;
    return false;
}

/* The temporary of a swap often starts with no value. */
static FixedList values_of_scalar(Joiner *j, const Node *place, Scalar pointer) {
    FixedList values = {0};
    const FixedList *initial = map_get(&j->initial_pointers, pointer.number);
    const FixedList *stored = map_get(&j->lessons->stored_pointers, pointer.identity);
    if (initial)
        add_values(j, &values, *initial);
    if (pointer.address && !is_assigned(j, pointer.number))
        add_value(j, &values, fixed_load(j, place));
    if (stored)
        add_values(j, &values, *stored);
    return values;
}

FixedList pointer_values(Joiner *j, const Node *node) {
    FixedList values = {0};
    const Fixed *value = fixed_value(j, node);
    if (value) {
        add_value(j, &values, value);
    } else if (node->kind == NODE_CAST && node->kids[0]->type->kind == TYPE_POINTER) {
        values = pointer_values(j, node->kids[0]);
    } else if (node->kind == NODE_CONDITIONAL && node->kids[1]) {
        bool was_certain = j->is_certain;
        j->is_certain = false;
        values = pointer_values(j, node->kids[1]);
        add_values(j, &values, pointer_values(j, node->kids[2]));
        j->is_certain = was_certain;
    } else {
        bool is_place = node->kind == NODE_VAR || node->kind == NODE_MEMBER || selects_element(node);
        Scalar pointer = is_place && node->type->kind == TYPE_POINTER ? read_scalar(j, node) : (Scalar){0};
        if (!pointer.number)
            refuse_unknown(j, "a pointer");
        values = values_of_scalar(j, node, pointer);
    }
    return values;
}

void declare_pointer(Joiner *j, const Symbol *pointer, FixedList values) {
    FixedList *initial = ARENA_NEW(j->arena, FixedList);
    *initial = values;
    map_put(j->arena, &j->initial_pointers, pointer, initial);
}

void store_pointer(Joiner *j, Scalar pointer, FixedList values) {
    FixedList *stored = map_get(&j->lessons->stored_pointers, pointer.identity);
    if (!stored)
        map_put(j->arena, &j->lessons->stored_pointers, pointer.identity, stored = ARENA_NEW(j->arena, FixedList));
    int known_count = stored->count;
    add_values(j, stored, values);
    if (stored->count > known_count)
        longjmp(j->lessons->stop, 1);
    LIST_PUSH(j->arena, j->assigned_pointers, pointer.number);
}
