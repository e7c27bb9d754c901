/* A region uses an element outside the section that was mapped for it, or a section is larger than its array. */
#include "translator/acc/access.h"
#include "translator/acc/lifetimes.h"
#include "translator/acc/range.h"
#include "translator/acc/uses.h"
#include "translator/mistakes/certain_uses.h"
#include "translator/mistakes/mistakes.h"

#include <string.h>

/* What a section takes of one dimension. */
typedef struct Limits {
    Polynomial first, last;
    const Node *stride; /* As in SectionBounds. */
} Limits;

typedef LIST(Limits) LimitsList;

static bool creates(const Clause *clause) {
    return clause->kind >= CLAUSE_COPY && clause->kind <= CLAUSE_CREATE;
}

static Polynomial value_or_unknown(Integers *integers, const Node *bound) {
    return bound ? integer_value(integers, bound) : unknown_integer();
}

static SectionBoundsList written_bounds(const Naming *naming) {
    LIST_FOR (operand, naming->clause->operands)
        if (operand->expression == naming->reference)
            return operand->bounds;
    return (SectionBoundsList){0};
}

/* Outermost first. */
static LimitsList limits_of(Integers *integers, const Naming *naming, const Range *range) {
    Arena *arena = integers->arena;
    LimitsList limits = {0};
    SectionBoundsList written = written_bounds(naming);
    LIST_FOR (bounds, written)
        LIST_PUSH(arena, limits,
                  ((Limits){value_or_unknown(integers, bounds.first), value_or_unknown(integers, bounds.last),
                            bounds.stride}));
    LIST_FOR (dimension, range->dimensions) {
        Polynomial first = dimension->lower ? integer_value(integers, dimension->lower) : (Polynomial){0};
        Polynomial end = polynomial_combine(arena, first, 1, value_or_unknown(integers, dimension->length));
        if (!dimension->length)
            first = unknown_integer();
        LIST_PUSH(arena, limits,
                  ((Limits){first, polynomial_combine(arena, end, -1, polynomial_constant(arena, 1)), NULL}));
    }
    return limits;
}

/* One element, or none, often stands for a whole array that is present. */
static bool is_token_section(Arena *arena, LimitsList limits) {
    int64_t span;
    return limits.count == 1 && constant_difference(arena, limits.items[0].last, limits.items[0].first, &span) &&
           span < 1;
}

/* The distance by which some iteration's subscript is above `bound`, or below it if `side` is -1. 0 if none is known to
 * be. */
static int64_t excess(Arena *arena, Polynomial subscript, const CertainLoop *loop, Polynomial bound, int side) {
    int64_t difference;
    while (loop && !has_atom(subscript, loop->atom))
        loop = loop->outer;
    if (!loop)
        return constant_difference(arena, subscript, bound, &difference) && difference * side > 0 ? difference * side
                                                                                                  : 0;
    Polynomial last = loop->limit;
    if (constant_difference(arena, loop->limit, loop->first, &difference))
        last = polynomial_combine(arena, last, -1, polynomial_constant(arena, difference % loop->step));
    else if (loop->step != 1 && loop->step != -1)
        last = unknown_integer();
    int64_t at_first = excess(arena, with_atom_as(arena, subscript, loop->atom, loop->first), loop->outer, bound, side);
    int64_t at_last = excess(arena, with_atom_as(arena, subscript, loop->atom, last), loop->outer, bound, side);
    return at_first > at_last ? at_first : at_last;
}

/* The number of the use's selector that is applied to `holder`, or -1. */
static int selector_on(const CertainUse *use, const Node *holder) {
    LIST_FOR (selector, use->selectors)
        if (!selector.member && node_equal(selector.from, holder))
            return selector_index;
    return -1;
}

/* A strided array has one subscript, with a term for each dimension. */
static Polynomial subscript_for(Integers *integers, const CertainUse *use, int first_selector, int dimension,
                                const Limits *limits) {
    int number = first_selector + (limits->stride ? 0 : dimension);
    if (number >= use->selectors.count || use->selectors.items[number].member)
        return unknown_integer();
    Polynomial subscript = use->selectors.items[number].subscript;
    if (!limits->stride)
        return subscript;
    Polynomial stride = integer_value(integers, limits->stride);
    return polynomial_degree(stride) == 1 ? polynomial_take(integers->arena, &subscript, stride.terms.items[0].atoms[0])
                                          : unknown_integer();
}

/* `section` is the clause's operand, or NULL for the array itself. Returns whether it has warned. */
static bool check_use(const AccUnit *acc, Integers *integers, const CertainUse *use, const Node *holder,
                      LimitsList limits, const Node *section) {
    Diagnostics *diagnostics = acc->unit->diagnostics;
    int first_selector = selector_on(use, holder);
    for (int i = 0; first_selector >= 0 && i < 2 * limits.count; i++) {
        const Limits *dimension = &limits.items[i / 2];
        int side = i % 2 ? -1 : 1;
        int64_t distance = excess(integers->arena, subscript_for(integers, use, first_selector, i / 2, dimension),
                                  use->loop, side > 0 ? dimension->last : dimension->first, side);
        if (!distance)
            continue;
        diag_warning(diagnostics, use->place->loc, "this %s %lld %s of %s'%s'%s", use->store ? "writes" : "reads",
                     (long long)distance, side > 0 ? "past the end" : "before the start", section ? "the section " : "",
                     section ? section->spelling : symbol_title(use->variable),
                     limits.count > 1 ? " in one dimension" : "");
        if (section)
            diag_note(diagnostics, section->loc, "widen the section, or narrow the loop");
        return true;
    }
    return false;
}

static bool is_mapped_elsewhere(const AccUnit *acc, const Construct *compute, const Naming *naming) {
    NamingList visible = visible_namings(acc->outline, compute, naming->variable);
    Range range = range_of_naming(acc->outline, naming);
    LIST_FOR (other, visible)
        if (other != naming && !clause_only_finds(other->clause) &&
            (!clause_maps(other->clause) || node_equal(range_of_naming(acc->outline, other).holder, range.holder)))
            return true;
    LIST_FOR (construct, acc->outline->constructs)
        if (construct->directive->kind == DIRECTIVE_ENTER_DATA && construct->function == compute->function &&
            namings_of(construct, naming->variable).count)
            return true;
    return false;
}

/* Host code that the tree does not show may change it between a data construct and a region. */
static bool may_change_unseen(const Node *node, const void *state) {
    const AccUnit *acc = state;
    if (node->kind != NODE_VAR)
        return node->kind == NODE_MEMBER;
    const Symbol *variable = node->symbol;
    if (acc_is_fortran(acc))
        return variable->is_alias;
    return variable->type->kind != TYPE_ARRAY && !type_is_const(variable->type) &&
           address_may_escape(acc->lifetimes, variable);
}

static void check_section(const AccUnit *acc, const Construct *compute, const Naming *naming) {
    Arena *arena = acc->unit->arena;
    Range range = range_of_naming(acc->outline, naming);
    if (!creates(naming->clause) || !directive_governs_statement(naming->construct->directive->kind) ||
        (range.dimensions.count == 0 && written_bounds(naming).count == 0) ||
        is_mapped_elsewhere(acc, compute, naming) ||
        (naming->construct != compute && node_search(naming->reference, may_change_unseen, acc)))
        return;
    Integers integers = integers_in(arena, naming->construct->node);
    CertainUses uses = find_certain_uses(&integers, compute->node);
    LimitsList limits = limits_of(&integers, naming, &range);
    for (int i = 0; i < uses.count && !is_token_section(arena, limits); i++)
        if (check_use(acc, &integers, &uses.items[i], range.holder, limits, naming->reference))
            return;
}

/* An array of one element often stands for a longer one. */
static void check_arrays(const AccUnit *acc, const Construct *compute) {
    Arena *arena = acc->unit->arena;
    Integers integers = integers_in(arena, compute->node);
    CertainUses uses = find_certain_uses(&integers, compute->node);
    Map reported = {0};
    LIST_FOR (use, uses) {
        const Type *type = use.variable->type;
        if (type->kind != TYPE_ARRAY || type->length <= 1 || map_get(&reported, use.variable))
            continue;
        Limits whole = {.last = polynomial_constant(arena, type->length - 1)};
        if (check_use(acc, &integers, &use, use.selectors.items[0].from, (LimitsList){&whole, 1, 1}, NULL))
            map_put(arena, &reported, use.variable, &reported);
    }
}

static bool is_call_of(const Node *node, const char *name, int argument_count) {
    return node->kind == NODE_CALL && node->kid_count == 1 + argument_count && node->kids[0]->kind == NODE_VAR &&
           node->kids[0]->symbol->is_builtin && strcmp(node->kids[0]->symbol->name, name) == 0;
}

/* Of a variable-length array, or of what malloc or calloc gave a pointer where it was declared. */
static Polynomial allocated_bytes(Integers *integers, const Node *variable) {
    Arena *arena = integers->arena;
    const Node *declaration = map_get(&integers->declared, variable->symbol);
    const Type *type = variable->type;
    if (!declaration || !is_unchanged(integers, variable))
        return unknown_integer();
    if (type->length_expression)
        return polynomial_combine(arena, (Polynomial){0}, type_size(type->base),
                                  integer_value(integers, type->length_expression));
    const Node *call = declaration->kids[0];
    call = call && call->kind == NODE_CAST ? call->kids[0] : call;
    if (call && is_call_of(call, "malloc", 1))
        return integer_value(integers, call->kids[1]);
    if (call && is_call_of(call, "calloc", 2))
        return polynomial_multiply(arena, integer_value(integers, call->kids[1]),
                                   integer_value(integers, call->kids[2]));
    return unknown_integer();
}

/* Constant bounds on an array of constant length are an error of check_references. */
static void check_allocation(const AccUnit *acc, Integers *of_function, const Naming *naming) {
    Arena *arena = acc->unit->arena;
    Range range = range_of_naming(acc->outline, naming);
    LimitsList limits = limits_of(of_function, naming, &range);
    if (range.holder->kind != NODE_VAR || limits.count == 0 || type_size(range.holder->type->base) <= 0 ||
        node_search(naming->reference, may_change_unseen, acc))
        return;
    int64_t size = type_size(range.holder->type->base), beyond;
    Polynomial last_byte = polynomial_combine(arena, polynomial_constant(arena, size - 1), size, limits.items[0].last);
    if (constant_difference(arena, last_byte, allocated_bytes(of_function, range.holder), &beyond) && beyond >= 0)
        diag_warning(acc->unit->diagnostics, naming->reference->loc,
                     "'%s' ends %lld bytes past the memory that line %d gives '%s'", naming->reference->spelling,
                     (long long)beyond + 1, naming->variable->loc.line, symbol_title(naming->variable));
}

static void check_allocations(const AccUnit *acc) {
    const Node *function = NULL;
    Integers of_function = {0};
    LIST_FOR (construct, acc->outline->constructs) {
        if (construct->function && construct->function != function)
            of_function = integers_in(acc->unit->arena, function = construct->function);
        LIST_FOR (naming, construct->namings)
            if (construct->function && creates(naming->clause))
                check_allocation(acc, &of_function, naming);
    }
}

void warn_of_overruns(const AccUnit *acc) {
    LIST_FOR (region, acc->regions) {
        const Construct *compute = construct_of(acc->outline, region->node);
        check_arrays(acc, compute);
        for (const Construct *around = compute; around; around = around->parent)
            LIST_FOR (naming, around->namings)
                if (use_of(region->uses, naming->variable))
                    check_section(acc, compute, naming);
    }
    if (!acc_is_fortran(acc))
        check_allocations(acc);
}
