#include "translator/acc/footprint/walker.h"

#include "translator/acc/access.h"
#include "translator/acc/forms.h"
#include "translator/acc/outline.h"
#include "translator/acc/uses.h"

enum { MOST_VISITS = 20000, MOST_ACCESSES = 1000 };

bool may_go_on(Walker *walker) {
    if (++walker->visits > MOST_VISITS)
        walker->footprint->failure = "the region is too large";
    return !walker->footprint->failure;
}

ArrayUse *array_of(Walker *walker, const Symbol *variable) {
    ArrayUse *array = map_get(&walker->array_of_variable, variable);
    if (!array) {
        array = ARENA_NEW(walker->arena, ArrayUse);
        *array = (ArrayUse){variable, .capture = map_get(&walker->capture_of_variable, variable)};
        map_put(walker->arena, &walker->array_of_variable, variable, array);
        LIST_PUSH(walker->arena, walker->footprint->arrays, array);
    }
    return array;
}

void escape(Walker *walker, Value value, const char *how, const Node *node) {
    if (!value.array)
        return;
    const Type *type = value.array->variable->type;
    value.array->is_written |= !type_is_const(type->kind == TYPE_POINTER ? type->base : type);
    if (!value.array->escape)
        value.array->escape = arena_format(walker->arena, "%s at line %d", how, node->loc.line);
}

static bool is_same_place(const Access *a, const Access *b) {
    return a->offset == b->offset && a->size == b->size;
}

static bool is_redundant(const ArrayUse *array, const Access *access) {
    LIST_FOR (earlier, array->accesses)
        if (is_same_place(&earlier, access) && (earlier.is_write || !access->is_write) &&
            term_implies(access->is_reached, earlier.is_reached))
            return true;
    return false;
}

/* What both branches of a test do is done whichever way it goes. */
static bool absorb_other_branch(ArrayUse *array, Access *access) {
    for (int i = array->accesses.count - 1; i >= 0; i--) {
        const Access *other = &array->accesses.items[i];
        const Term *whole = term_split_by(other->is_reached, access->is_reached);
        if (!whole || !is_same_place(other, access) || other->is_write != access->is_write ||
            other->phase != access->phase)
            continue;
        access->is_reached = whole;
        for (array->accesses.count--; i < array->accesses.count; i++)
            array->accesses.items[i] = array->accesses.items[i + 1];
        return true;
    }
    return false;
}

void add_access(Walker *walker, Value place, const Node *node, bool is_write) {
    ArrayUse *array = place.array;
    walker->epoch += is_write;
    walker->has_foreign_stores |= place.is_foreign_address && is_write;
    if (!array || !array->capture || term_is(walker->is_reached, 0))
        return;
    int64_t size = type_size(node->type);
    if (size <= 0 || size > INT32_MAX || array->accesses.count == MOST_ACCESSES) {
        escape(walker, place, "it has too many accesses, or one of no fixed size,", node);
        return;
    }
    array->is_written |= is_write;
    Access access = {walker->is_reached, place.term, (int)size, is_write, walker->phase, node->loc.line};
    if (is_redundant(array, &access))
        return;
    while (absorb_other_branch(array, &access))
        continue;
    LIST_PUSH(walker->arena, array->accesses, access);
}

static bool note_variable_change(const Node *node, void *state) {
    Walker *walker = state;
    if (node->kind != NODE_ADDRESS && !node_stores(node->kind))
        return true;
    const Node *variable = owner_of(node->kids[0]).variable;
    if (variable)
        map_put(walker->arena, node->kind == NODE_ADDRESS ? &walker->exposed : &walker->reassigned, variable->symbol,
                walker);
    return true;
}

/* Why what the region finds in an array may differ from what is there before it starts, or NULL. */
static const char *load_doubt(const Walker *walker, const ArrayUse *array) {
    const Type *type = array->variable->type;
    bool may_be_changed_elsewhere = walker->has_foreign_stores && (type->kind == TYPE_POINTER || !type_is_const(type));
    if (!array->is_written && !may_be_changed_elsewhere)
        return NULL;
    return arena_format(walker->arena, "'%s', which the region may change", symbol_title(array->variable));
}

static void doubt_loads(Walker *walker) {
    const char **doubts = arena_alloc(walker->arena, (size_t)(walker->region->argument_count + 1) * sizeof *doubts);
    LIST_FOR (array, walker->footprint->arrays)
        if (array->capture && array->capture->argument >= 0)
            doubts[array->capture->argument] = load_doubt(walker, array);
    LIST_FOR (term, walker->terms->in_order) {
        if (term->operation == TERM_LOAD && doubts[term->argument])
            *term = (Term){TERM_UNKNOWN, term->type, .number = term->number, .doubt = doubts[term->argument]};
        term->is_doubtful = term->operation == TERM_UNKNOWN;
        term->is_indirect = term->operation == TERM_LOAD && term->operands[1]->operation != TERM_CONSTANT;
        for (int i = 0; i < TERM_OPERAND_COUNT && term->operands[i]; i++) {
            term->is_doubtful |= term->operands[i]->is_doubtful;
            term->is_indirect |= term->operands[i]->is_indirect;
        }
    }
}

static const Term *without_data_tests(Walker *walker, const Term *truth) {
    if (truth->is_doubtful && map_get(&walker->is_data_test, truth))
        return term_constant(walker->terms, TRUTH_TERM, 1);
    if (truth->operation != TERM_AND || !truth->is_doubtful)
        return truth;
    return term_and(walker->terms, without_data_tests(walker, truth->operands[0]),
                    without_data_tests(walker, truth->operands[1]));
}

/* An element exists whichever way a test on data goes, unless data picks the element too. It counts as read, so that it
 * keeps its value where it is not written. */
static void presume_filtered_elements(Walker *walker, ArrayUse *array) {
    ArrayUse old = *array;
    array->accesses = (ArrayUse){0}.accesses;
    LIST_FOR (access, old.accesses) {
        Access presumed = access;
        presumed.is_reached = without_data_tests(walker, access.is_reached);
        presumed.is_write = false;
        if (presumed.is_reached != access.is_reached && !access.offset->is_indirect)
            LIST_PUSH(walker->arena, array->accesses, presumed);
        LIST_PUSH(walker->arena, array->accesses, access);
    }
}

Footprint *find_footprint(const AccUnit *acc, const Region *region) {
    Arena *arena = acc->unit->arena;
    Footprint *footprint = ARENA_NEW(arena, Footprint);
    footprint->terms.arena = arena;
    Walker walker = {acc, region, arena, footprint, .terms = &footprint->terms};
    LIST_FOR (capture, region->captures)
        map_put(arena, &walker.capture_of_variable,
                capture->kind == CAPTURE_EXTENT ? (const void *)capture->extent : capture->symbol, capture);
    node_walk(region->node->kids[0], note_variable_change, &walker);
    walker.is_reached = term_constant(walker.terms, TRUTH_TERM, 1);
    walker.scope = (JumpScope){region->node->kids[0], walker.is_reached, false};
    visit_statement(&walker, region->node);
    doubt_loads(&walker);
    LIST_FOR (array, walker.footprint->arrays)
        presume_filtered_elements(&walker, array);
    return footprint;
}
