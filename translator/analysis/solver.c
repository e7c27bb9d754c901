#include "translator/analysis/solver.h"

#include "xcodeml/support/buffer.h"

#include <isl/constraint.h>
#include <isl/ctx.h>
#include <isl/options.h>
#include <isl/set.h>
#include <isl/val.h>
#include <string.h>

enum {
    OPERATIONS_PER_SYSTEM = 400000,
    /* A unit of effort is one test for emptiness with ten atoms. It grows with the square of their number. */
    EFFORT_PER_SYSTEM = 4000,
    TOTAL_EFFORT = 60000,
    TESTS_PER_READING = 4,
    TESTS_PER_PROJECTION = 10,
    MAX_TEST_CONSTRAINTS = 64,
};

#define MAX_TEST_COEFFICIENT (INT64_C(1) << 36)

/* A walk through the ways to pick one alternative from each fact. */
typedef struct Search {
    Solver *solver;
    LIST(isl_basic_set_list *) choices;
    bool stops_at_first, has_failed;
    int effort, effort_of_test;
    isl_set *found; /* The parameters that have a solution; NULL if none has. */
} Search;

static bool is_among(AtomList atoms, int atom) {
    LIST_FOR (other, atoms)
        if (other == atom)
            return true;
    return false;
}

static const char *space_text(Arena *arena, int atom_count, AtomList parameters) {
    Buffer text = buffer_new(arena);
    buffer_putc(&text, '[');
    LIST_FOR (atom, parameters)
        buffer_printf(&text, "%sx%d", atom_index ? "," : "", atom);
    buffer_puts(&text, "] -> { [");
    for (int atom = 0, count = 0; atom < atom_count; atom++)
        if (!is_among(parameters, atom))
            buffer_printf(&text, "%sx%d", count++ ? "," : "", atom);
    buffer_puts(&text, "] : ");
    return text.bytes;
}

static void spend(Search *search, int tests) {
    search->effort += tests * search->effort_of_test;
    search->solver->effort += tests * search->effort_of_test;
    search->has_failed |= search->effort > EFFORT_PER_SYSTEM;
}

static void add_choice(Search *search, const char *space, const char *formula) {
    Solver *solver = search->solver;
    isl_set *set = isl_set_read_from_str(solver->context, arena_format(solver->arena, "%s%s }", space, formula));
    isl_basic_set_list *alternatives = isl_set_get_basic_set_list(set);
    isl_set_free(set);
    spend(search, TESTS_PER_READING);
    search->has_failed |= !alternatives;
    LIST_PUSH(solver->arena, search->choices, alternatives);
}

/* The reader would print a message if it met the cap, so each fact is small enough to read without one. */
static void read_facts(Search *search, const char *space, StringList facts) {
    Buffer plain = buffer_new(search->solver->arena);
    buffer_puts(&plain, "0 = 0");
    LIST_FOR (fact, facts)
        if (!strstr(fact, " or "))
            buffer_printf(&plain, " and %s", fact);
    isl_ctx_set_max_operations(search->solver->context, 0);
    add_choice(search, space, plain.bytes);
    LIST_FOR (fact, facts)
        if (strstr(fact, " or "))
            add_choice(search, space, fact);
    isl_ctx_reset_operations(search->solver->context);
    isl_ctx_set_max_operations(search->solver->context, OPERATIONS_PER_SYSTEM);
}

static bool is_over(const Search *search) {
    return search->has_failed || (search->found && search->stops_at_first);
}

static void search_from(Search *search, isl_basic_set *so_far, int depth) {
    if (depth == search->choices.count) {
        isl_set *parameters = isl_set_from_basic_set(isl_basic_set_params(isl_basic_set_copy(so_far)));
        search->found = search->found ? isl_set_union(search->found, parameters) : parameters;
        search->has_failed |= !search->found;
        spend(search, TESTS_PER_PROJECTION);
        return;
    }
    isl_basic_set_list *alternatives = search->choices.items[depth];
    for (int i = 0; i < isl_basic_set_list_size(alternatives) && !is_over(search); i++) {
        isl_basic_set *next = isl_basic_set_list_get_at(alternatives, i);
        if (so_far)
            next = isl_basic_set_intersect(next, isl_basic_set_copy(so_far));
        isl_bool is_empty = isl_basic_set_is_empty(next);
        spend(search, 1);
        search->has_failed |= is_empty == isl_bool_error;
        if (is_empty == isl_bool_false)
            search_from(search, next, depth + 1);
        isl_basic_set_free(next);
    }
}

static Search search_for(Solver *solver, const char *space, int atom_count, StringList facts, bool stops_at_first) {
    Search search = {
        .solver = solver, .stops_at_first = stops_at_first, .effort_of_test = 1 + atom_count * atom_count / 100};
    if (!solver->context) {
        solver->context = isl_ctx_alloc();
        isl_options_set_on_error(solver->context, ISL_ON_ERROR_CONTINUE);
    }
    search.has_failed = solver->effort > TOTAL_EFFORT;
    if (!search.has_failed)
        read_facts(&search, space, facts);
    if (!search.has_failed)
        search_from(&search, NULL, 0);
    LIST_FOR (choice, search.choices)
        isl_basic_set_list_free(choice);
    return search;
}

typedef struct Reader {
    Arena *arena;
    AtomList parameters;
    Answer *answer;
    int constraint_count;
} Reader;

/* Takes the value. */
static Polynomial as_constant(Arena *arena, isl_val *value) {
    bool fits =
        value && isl_val_cmp_si(value, MAX_TEST_COEFFICIENT) < 0 && isl_val_cmp_si(value, -MAX_TEST_COEFFICIENT) > 0;
    Polynomial constant =
        fits ? polynomial_constant(arena, isl_val_get_num_si(value)) : (Polynomial){.is_too_large = true};
    isl_val_free(value);
    return constant;
}

static isl_stat read_constraint(isl_constraint *constraint, void *state) {
    Reader *reader = state;
    Arena *arena = reader->arena;
    Constraint read = {as_constant(arena, isl_constraint_get_constant_val(constraint)),
                       isl_constraint_is_equality(constraint) == isl_bool_true};
    LIST_FOR (atom, reader->parameters) {
        Polynomial factor =
            as_constant(arena, isl_constraint_get_coefficient_val(constraint, isl_dim_param, atom_index));
        read.form =
            polynomial_combine(arena, read.form, 1, polynomial_multiply(arena, factor, polynomial_atom(arena, atom)));
    }
    isl_constraint_free(constraint);
    LIST_PUSH(arena, reader->answer->cases.items[reader->answer->cases.count - 1], read);
    return read.form.is_too_large || ++reader->constraint_count > MAX_TEST_CONSTRAINTS ? isl_stat_error : isl_stat_ok;
}

static isl_stat read_case(isl_basic_set *set, void *state) {
    Reader *reader = state;
    LIST_PUSH(reader->arena, reader->answer->cases, (Conjunction){0});
    isl_stat status = isl_basic_set_foreach_constraint(set, read_constraint, state);
    isl_basic_set_free(set);
    return status;
}

/* Takes `solvable`. */
static Answer find_test(Solver *solver, const System *system, const char *space, isl_set *solvable) {
    Answer answer = {.outcome = OUTCOME_POSSIBLE};
    solvable = isl_set_remove_divs(solvable);
    Search typical = search_for(solver, space, system->atom_count, system->typical_facts, false);
    typical.found = isl_set_remove_divs(typical.found);
    if (solvable && typical.found && !typical.has_failed &&
        isl_set_is_subset(typical.found, solvable) == isl_bool_false) {
        solvable = isl_set_coalesce(solvable);
        Reader reader = {solver->arena, system->parameters, &answer, 0};
        bool is_read = isl_set_foreach_basic_set(solvable, read_case, &reader) == isl_stat_ok;
        answer.outcome = is_read ? OUTCOME_TESTABLE : OUTCOME_TOO_HARD;
    }
    isl_set_free(typical.found);
    isl_set_free(solvable);
    return answer;
}

static const char *key_of(Arena *arena, const char *space, const System *system) {
    Buffer key = buffer_new(arena);
    buffer_puts(&key, space);
    LIST_FOR (fact, system->facts)
        buffer_printf(&key, "%s;", fact);
    LIST_FOR (fact, system->typical_facts)
        buffer_printf(&key, "%s!", fact);
    return key.bytes;
}

Answer solve(Solver *solver, const System *system) {
    const char *space = space_text(solver->arena, system->atom_count, system->parameters);
    const char *key = key_of(solver->arena, space, system);
    Answer *answer = map_get_name(solver->answers, key);
    if (answer)
        return *answer;
    answer = ARENA_NEW(solver->arena, Answer);
    Search search = search_for(solver, space, system->atom_count, system->facts, !system->parameters.count);
    answer->outcome = search.has_failed ? OUTCOME_TOO_HARD : search.found ? OUTCOME_POSSIBLE : OUTCOME_NEVER;
    if (search.found && !search.has_failed && system->parameters.count)
        *answer = find_test(solver, system, space, search.found);
    else
        isl_set_free(search.found);
    if (solver->effort <= TOTAL_EFFORT)
        map_put_name(solver->arena, solver->answers, key, answer);
    return *answer;
}

bool is_covered(Solver *solver, const System *needed, const System *offers, int offer_count, AtomList compared) {
    const char *space = space_text(solver->arena, needed->atom_count, compared);
    Search left = search_for(solver, space, needed->atom_count, needed->facts, false);
    for (int i = 0; i < offer_count && left.found && !left.has_failed; i++) {
        Search offer = search_for(solver, space, needed->atom_count, offers[i].facts, false);
        if (offer.found)
            left.found = isl_set_subtract(left.found, offer.found);
        left.has_failed |= !left.found;
    }
    bool covers = !left.has_failed && (!left.found || isl_set_is_empty(left.found) == isl_bool_true);
    isl_set_free(left.found);
    return covers;
}

void solver_free(Solver *solver) {
    if (solver->context)
        isl_ctx_free(solver->context);
    solver->context = NULL;
}
