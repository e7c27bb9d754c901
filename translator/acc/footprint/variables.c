/* The values of scalars and pointers at the place of the walk. */
#include "translator/acc/footprint/walker.h"

#include "translator/acc/lifetimes.h"
#include "translator/acc/outline.h"
#include "translator/acc/uses.h"

Value unknown_value(Walker *walker, const Type *type, const char *doubt) {
    int term_type = DOUBLE_TERM;
    term_type_of(type, &term_type);
    bool is_address = type && (type->kind == TYPE_POINTER || type->kind == TYPE_ARRAY);
    return (Value){term_unknown(walker->terms, is_address ? LONG_TERM : term_type, doubt), NULL, is_address};
}

static Value unknown_variable(Walker *walker, const Symbol *variable, const char *why) {
    return unknown_value(walker, variable->type,
                         arena_format(walker->arena, "'%s', which %s", symbol_title(variable), why));
}

static bool may_change_unseen(const Walker *walker, const Symbol *variable) {
    const Capture *capture = map_get(&walker->capture_of_variable, variable);
    const Uses *uses = walker->region->uses;
    if (map_get(&walker->exposed, variable) || (variable->type->qualifiers & QUALIFIER_VOLATILE))
        return true;
    if (!capture || capture->kind != CAPTURE_OBJECT)
        return false;
    bool has_other_gangs = walker->region->kind == REGION_PARALLEL && map_get(&walker->reassigned, variable);
    return has_other_gangs || (variable->is_file_scope && uses->calls_functions) ||
           (uses->has_stray_stores && address_may_escape(walker->acc->lifetimes, variable));
}

static Value first_value(Walker *walker, const Symbol *variable) {
    const Capture *capture = map_get(&walker->capture_of_variable, variable);
    Terms *terms = walker->terms;
    int type;
    if (!capture || capture->argument < 0)
        return unknown_variable(walker, variable, "may have no value yet");
    if (variable->type->kind == TYPE_POINTER && capture->kind != CAPTURE_OBJECT)
        return (Value){term_constant(terms, EXACT_TERM, 0), array_of(walker, variable), false};
    if (!term_type_of(variable->type, &type))
        return unknown_variable(walker, variable, "has a type that is not followed");
    return (Value){.term = term_argument(terms, type, capture->argument)};
}

/* A pointer is followed only if it keeps its first value. */
Value value_of_variable(Walker *walker, const Symbol *variable) {
    if (may_change_unseen(walker, variable))
        return unknown_variable(walker, variable, "may be changed through its address or by other threads");
    if (variable->type->kind == TYPE_POINTER && map_get(&walker->reassigned, variable))
        return unknown_variable(walker, variable, "is assigned in the region");
    for (const Binding *binding = walker->bindings; binding; binding = binding->earlier)
        if (binding->variable == variable)
            return binding->value;
    return first_value(walker, variable);
}

static void push_binding(Walker *walker, const Symbol *variable, Value value) {
    Binding *binding = ARENA_NEW(walker->arena, Binding);
    *binding = (Binding){walker->bindings, variable, value};
    walker->bindings = binding;
}

void bind(Walker *walker, const Symbol *variable, Value value, const Node *node) {
    if (variable->type->kind != TYPE_POINTER || may_change_unseen(walker, variable) ||
        map_get(&walker->reassigned, variable))
        escape(walker, value, "its address is kept in a pointer that changes", node);
    push_binding(walker, variable, value);
}

static const Symbol *stored_variable(const Node *node) {
    return node_stores(node->kind) && node->kids[0]->kind == NODE_VAR ? node->kids[0]->symbol : NULL;
}

typedef struct Forgetting {
    Walker *walker;
    const char *why;
    Map done;
} Forgetting;

static bool forget_change(const Node *node, void *state) {
    Forgetting *forgetting = state;
    Walker *walker = forgetting->walker;
    const Symbol *variable = stored_variable(node);
    if (variable && !map_get(&forgetting->done, variable) && may_go_on(walker)) {
        map_put(walker->arena, &forgetting->done, variable, walker);
        push_binding(walker, variable, unknown_variable(walker, variable, forgetting->why));
    }
    return !walker->footprint->failure;
}

void forget_changes(Walker *walker, const Node *statement, const char *why) {
    node_walk(statement, forget_change, &(Forgetting){.walker = walker, .why = why});
}

typedef struct StoreCount {
    const Symbol *variable;
    int count;
} StoreCount;

static bool count_store(const Node *node, void *state) {
    StoreCount *stores = state;
    stores->count += stored_variable(node) == stores->variable;
    return true;
}

int count_stores(const Node *node, const Symbol *variable) {
    StoreCount stores = {variable, 0};
    node_walk(node, count_store, &stores);
    return stores.count;
}

static Value value_under(Walker *walker, const Binding *bindings, const Symbol *variable) {
    walker->bindings = bindings;
    return value_of_variable(walker, variable);
}

void merge_bindings(Walker *walker, const Binding *before, const Term *truth, const Binding *if_true) {
    const Binding *branches[] = {if_true, walker->bindings}, *merged = before;
    Map done = {0};
    for (int i = 0; i < COUNT_OF(branches); i++)
        for (const Binding *binding = branches[i]; binding != before; binding = binding->earlier) {
            const Symbol *variable = binding->variable;
            if (map_get(&done, variable) || !map_get(&walker->reassigned, variable) || !may_go_on(walker))
                continue;
            map_put(walker->arena, &done, variable, walker);
            Value first = value_under(walker, branches[0], variable),
                  second = value_under(walker, branches[1], variable);
            first.term = term_choice(walker->terms, truth, first.term, second.term);
            walker->bindings = merged;
            push_binding(walker, variable, first);
            merged = walker->bindings;
        }
    walker->bindings = merged;
}
