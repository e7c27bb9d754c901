/* Two iterations of a loop that is declared parallel use the same place, and one of them writes it. */
#include "translator/acc/access.h"
#include "translator/mistakes/certain_uses.h"
#include "translator/mistakes/loop_directives.h"
#include "translator/mistakes/mistakes.h"

#include <stdlib.h>

/* A loop whose trip count is not known is taken to have more iterations than this. */
enum { FEWEST_ITERATIONS = 2 };

typedef struct Search {
    const AccUnit *acc;
    const Construct *construct;
    Arena *arena;
    Integers integers;
    CertainUses uses;
    int64_t depth;
    Map reported;
} Search;

static bool has_iterations_apart(Arena *arena, const CertainLoop *loop, int64_t distance) {
    int64_t span;
    if (constant_difference(arena, loop->limit, loop->first, &span))
        return llabs(span / loop->step) >= llabs(distance);
    return llabs(distance) <= FEWEST_ITERATIONS;
}

/* Whether `other`, in the iteration that is `distance` later, has the place of `store`. */
static bool meets(Arena *arena, const CertainUse *store, const CertainUse *other, const CertainLoop *loop,
                  int64_t distance) {
    Polynomial later =
        polynomial_combine(arena, polynomial_atom(arena, loop->atom), distance, polynomial_constant(arena, loop->step));
    LIST_FOR (selector, store->selectors) {
        const Selector *theirs = &other->selectors.items[selector_index];
        int64_t gap;
        if (selector.member != theirs->member ||
            !constant_difference(arena, selector.subscript, with_atom_as(arena, theirs->subscript, loop->atom, later),
                                 &gap) ||
            gap)
            return false;
    }
    return has_iterations_apart(arena, loop, distance);
}

/* The only distance at which the two may meet, by their first subscript that has the index. 0 if there is none. */
static int64_t possible_distance(Arena *arena, const CertainUse *store, const CertainUse *other,
                                 const CertainLoop *loop) {
    LIST_FOR (selector, other->selectors) {
        Polynomial gap =
            polynomial_combine(arena, store->selectors.items[selector_index].subscript, -1, selector.subscript);
        Polynomial growth = polynomial_take(arena, &selector.subscript, loop->atom);
        int64_t per_iteration;
        if (growth.terms.count && gap.terms.count)
            return __builtin_mul_overflow(growth.terms.items[0].coefficient, loop->step, &per_iteration)
                       ? 0
                       : gap.terms.items[0].coefficient / per_iteration;
    }
    return 0;
}

static bool is_first_report(Search *search, const Symbol *variable) {
    bool is_first = !map_get(&search->reported, variable) && !has_copies(search->construct->compute, variable);
    map_put(search->arena, &search->reported, variable, search);
    return is_first;
}

static void note_directive(const Search *search, const char *mend) {
    diag_note(search->acc->unit->diagnostics, search->construct->node->loc,
              "this declares the iterations independent; %s", mend);
}

static void check_dependences(Search *search, const CertainUse *store, const CertainLoop *loop) {
    LIST_FOR (other, search->uses) {
        if (other.variable != store->variable || other.selectors.count != store->selectors.count)
            continue;
        int64_t distance = possible_distance(search->arena, store, &other, loop);
        if (!distance || !meets(search->arena, store, &other, loop, distance) ||
            !is_first_report(search, store->variable))
            continue;
        diag_warning(search->acc->unit->diagnostics, other.place->loc,
                     "race on '%s': the element that is %s here is written at line %d, %lld iteration%s %s in '%s'",
                     symbol_title(store->variable), other.store ? "written" : "read", store->place->loc.line,
                     llabs(distance), llabs(distance) == 1 ? "" : "s", distance > 0 ? "earlier" : "later",
                     symbol_title(loop->variable));
        note_directive(search, "write the results to another array, or make the loop 'seq'");
    }
}

static bool is_variable(const Node *node, const void *variable) {
    return node->kind == NODE_VAR && node->symbol == variable;
}

/* Whether a store's value depends on the iteration, directly or through one temporary. */
static bool stores_own_value(const Search *search, const CertainUse *store, const CertainLoop *loop) {
    const Node *value = store->store->kid_count > 1 ? store->store->kids[1] : NULL;
    LIST_FOR (earlier, search->uses) {
        const Node *target =
            earlier.statement->kind == NODE_DECLARATION ? earlier.statement : target_of_statement(earlier.statement);
        if (earlier.variable == loop->variable && target && target->symbol &&
            node_search(value, is_variable, target->symbol))
            return true;
    }
    return node_search(value, is_variable, loop->variable);
}

static bool is_update(const CertainUse *store) {
    const Node *value = store->store->kind == NODE_ASSIGN ? store->store->kids[1] : NULL;
    NodeKind operation = value ? value->kind : node_applied_operator(store->store->kind);
    return operation >= NODE_ADD && operation <= NODE_DIVIDE &&
           (!value || node_equal(value->kids[0], store->place) || node_equal(value->kids[1], store->place));
}

/* Stores of one fixed value do no harm. */
static void check_shared_place(Search *search, const CertainUse *store, const CertainLoop *loop) {
    if (!meets(search->arena, store, store, loop, 1) || !(is_update(store) || stores_own_value(search, store, loop)) ||
        !is_first_report(search, store->variable))
        return;
    diag_warning(search->acc->unit->diagnostics, store->place->loc,
                 "race on '%s': every iteration in '%s' %s the same element", symbol_title(store->variable),
                 symbol_title(loop->variable), is_update(store) ? "updates" : "writes");
    note_directive(search, is_update(store) ? "add a 'reduction' clause, or make the update 'atomic'"
                                            : "if each needs a copy of its own, add a 'private' clause");
}

static bool stores_to_element(const Node *statement) {
    const Node *target = target_of_statement(statement);
    return target && selects_element(target);
}

/* The store may be in a statement that is not certain, so the order in the text counts. */
static bool is_read_first(const Search *search, const CertainUse *read) {
    const Node *first = node_search(search->construct->node->kids[0], is_variable, read->variable);
    LIST_FOR (use, search->uses)
        if (use.variable == read->variable)
            return !use.store && node_search(use.statement, is_variable, use.variable) == first;
    return false;
}

/* A scalar that is only a temporary, or only accumulated into, is given its usual meaning. One whose old value reaches
 * an array is neither. Under a plain `gang`, each gang may have its own. */
static void check_carried_scalar(Search *search, const CertainUse *store, const CertainLoop *loop) {
    const Directive *directive = search->construct->directive;
    if ((directive_find(directive, CLAUSE_GANG) && !directive_find(directive, CLAUSE_VECTOR)) ||
        !has_iterations_apart(search->arena, loop, 1))
        return;
    LIST_FOR (read, search->uses) {
        if (read.variable != store->variable || read.store || !stores_to_element(read.statement) ||
            !is_read_first(search, &read) || !is_first_report(search, store->variable))
            continue;
        diag_warning(search->acc->unit->diagnostics, read.place->loc,
                     "race on '%s': line %d passes its value from each iteration in '%s' to the next",
                     symbol_title(store->variable), store->place->loc.line, symbol_title(loop->variable));
        note_directive(search, "compute the value from the index, or make the loop 'seq'");
    }
}

static bool is_element(const Node *node, const void *unused) {
    (void)unused;
    return selects_element(node);
}

static void check_store(Search *search, const CertainUse *store) {
    for (const CertainLoop *loop = store->loop; loop; loop = loop->outer) {
        if (loop->depth >= search->depth)
            continue;
        if (store->selectors.count == 0) {
            check_carried_scalar(search, store, loop);
        } else {
            check_dependences(search, store, loop);
            /* A struct that no pointer leads to counts as a scalar. */
            if (node_search(store->place, is_element, NULL))
                check_shared_place(search, store, loop);
        }
    }
}

void warn_of_races(const AccUnit *acc) {
    Arena *arena = acc->unit->arena;
    LIST_FOR (construct, acc->outline->constructs) {
        if (!is_declared_parallel(construct))
            continue;
        const Node *loop = construct->node->kids[0];
        Search search = {acc, construct, arena, integers_in(arena, loop), .depth = joined_loops(construct, "*").depth};
        search.uses = find_certain_uses(&search.integers, loop);
        LIST_FOR (use, search.uses)
            if (use.store)
                check_store(&search, &use);
    }
}
