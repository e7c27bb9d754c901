#include "translator/analysis/conflicts.h"

/* A test at run time is worth a second version only if a loop this long can pass it. */
enum { LONG_LOOP = 1000 };

typedef LIST(Polynomial) PolynomialList;

/* Where two places meet: each difference is 0, and they are fewer than `below` and `above` bytes apart. */
typedef struct Meeting {
    PolynomialList differences;
    Polynomial bytes;
    int64_t below, above;
    bool has_one_base, is_impossible;
} Meeting;

typedef struct Walk {
    Instances *instances;
    Path path;
    Point point;
    int at;
} Walk;

static int stride_in(const Instances *instances, Term term) {
    int found = -1;
    for (int i = 0; i < term.degree; i++) {
        const IrExpr *value = instances->atoms.items[term.atoms[i]].value;
        if (value && value->kind == IR_VARIABLE && value->variable->is_stride) {
            if (found >= 0)
                return -1;
            found = term.atoms[i];
        }
    }
    return found;
}

static bool is_strided(const Instances *instances, Polynomial index) {
    LIST_FOR (term, index.terms)
        if (stride_in(instances, term) < 0)
            return false;
    return !index.is_too_large;
}

/* The elements of an array that Fortran gives with strides differ wherever their subscripts do. */
static void add_difference(Instances *instances, Meeting *meeting, Polynomial a, Polynomial b) {
    Arena *arena = instances->arena;
    Polynomial difference = polynomial_combine(arena, a, -1, b);
    if (!meeting->has_one_base || !is_strided(instances, a) || !is_strided(instances, b) || difference.is_too_large) {
        LIST_PUSH(arena, meeting->differences, difference);
        return;
    }
    while (difference.terms.count)
        LIST_PUSH(arena, meeting->differences,
                  polynomial_take(arena, &difference, stride_in(instances, difference.terms.items[0])));
}

static const Step *next_step(const Walk *walk) {
    return walk->at < walk->path.steps.count ? &walk->path.steps.items[walk->at] : NULL;
}

static int row_count(const Path *path) {
    int count = 0;
    LIST_FOR (step, path->steps)
        count += step.kind == STEP_ROW;
    return count;
}

/* The type that the base is seen as an array of. */
static const IrType *outermost_type(const Path *path, const IrExpr *place) {
    if (!path->steps.count)
        return place->type;
    const Step *first = &path->steps.items[0];
    return first->kind < STEP_ELEMENT ? first->node->type->base : first->node->operands[0]->type;
}

static bool have_one_shape(const Effects *effects, const Path *a, const IrExpr *first, const Path *b,
                           const IrExpr *second) {
    if (!a->is_plain || !b->is_plain || row_count(a) != row_count(b) ||
        !ir_same_type(outermost_type(a, first), outermost_type(b, second)))
        return false;
    for (int i = 0; i < row_count(a); i++)
        if (!ir_same_expression(a->steps.items[i].node->row_size, b->steps.items[i].node->row_size) ||
            !is_unchanged_by(effects, a->steps.items[i].node->row_size))
            return false;
    return true;
}

/* The next subscript. Offsets in a row add up to one, which may be 0. */
static Polynomial take_subscript(Walk *walk, StepKind kind) {
    Instances *instances = walk->instances;
    Polynomial sum = {0};
    for (const Step *step; (step = next_step(walk)) && step->kind == kind;) {
        IrExpr *index = kind == STEP_ROW ? row_number(instances->stretch->b, *step) : step->index;
        sum = polynomial_combine(instances->arena, sum, 1, value_at(instances, index, walk->point));
        walk->at++;
        if (kind != STEP_OFFSET)
            break;
    }
    return sum;
}

static void compare_subscript(Meeting *meeting, Walk *a, Walk *b, StepKind kind) {
    Polynomial first = take_subscript(a, kind);
    add_difference(a->instances, meeting, first, take_subscript(b, kind));
}

static Polynomial bytes_from_base(const Walk *walk) {
    Polynomial bytes = {0};
    LIST_FOR (step, walk->path.steps)
        bytes = polynomial_combine(walk->instances->arena, bytes, step.size,
                                   value_at(walk->instances, step.index, walk->point));
    return bytes;
}

static bool is_multiple_of(Polynomial value, int64_t size) {
    LIST_FOR (term, value.terms)
        if (term.coefficient % size)
            return false;
    return true;
}

static Meeting meeting_of_places(Instances *instances, const Access *a, const Access *b) {
    Arena *arena = instances->arena;
    Walk first = {instances, path_to(instances->stretch->b, a->place), {FIRST_SIDE, a->scope}, 0};
    Walk second = {instances, path_to(instances->stretch->b, b->place), {SECOND_SIDE, b->scope}, 0};
    Meeting meeting = {.has_one_base = is_same_base(a->base, b->base)};
    if (have_one_shape(&instances->stretch->effects, &first.path, a->place, &second.path, b->place)) {
        for (int rows = row_count(&first.path); rows > 0; rows--)
            compare_subscript(&meeting, &first, &second, STEP_ROW);
        compare_subscript(&meeting, &first, &second, STEP_OFFSET);
        while (next_step(&first) && next_step(&second) && !meeting.is_impossible) {
            const Step *step = next_step(&first);
            meeting.is_impossible =
                step->kind == STEP_FIELD && step->node->field->offset != next_step(&second)->node->field->offset;
            compare_subscript(&meeting, &first, &second, step->kind);
        }
        return meeting;
    }
    Polynomial from_first = bytes_from_base(&first);
    Polynomial bytes = polynomial_combine(arena, from_first, -1, bytes_from_base(&second));
    int64_t size = a->place->type->size;
    if (size && size == b->place->type->size && is_multiple_of(bytes, size))
        LIST_PUSH(arena, meeting.differences, bytes);
    else
        meeting = (Meeting){.bytes = bytes, .below = size, .above = b->place->type->size};
    return meeting;
}

static Meeting meeting_of(Instances *instances, const Access *a, const Access *b) {
    Meeting meeting = meeting_of_places(instances, a, b);
    if (!instances->stretch->compares_rows)
        return meeting;
    Access first = {a->base.pointer, base_of(a->base.pointer), a->statement, a->scope, false};
    Access second = {b->base.pointer, base_of(b->base.pointer), b->statement, b->scope, false};
    Meeting in_table = meeting_of_places(instances, &first, &second);
    LIST_FOR (difference, in_table.differences)
        LIST_PUSH(instances->arena, meeting.differences, difference);
    return meeting;
}

static bool is_same_polynomial(Arena *arena, Polynomial a, Polynomial b) {
    Polynomial difference = polynomial_combine(arena, a, -1, b);
    return !difference.is_too_large && !difference.terms.count;
}

/* `lag` is how many iterations the first access is behind the second, where that may not be 0. */
static bool is_plainly_impossible(Arena *arena, const Meeting *meeting, const Polynomial *lag) {
    LIST_FOR (difference, meeting->differences) {
        if (difference.is_too_large || !difference.terms.count)
            continue;
        polynomial_reduce(arena, &difference);
        if (!polynomial_degree(difference) || (lag && is_same_polynomial(arena, difference, *lag)))
            return true;
    }
    return meeting->is_impossible;
}

static void state_zero(Instances *instances, Polynomial difference) {
    Arena *arena = instances->arena;
    polynomial_reduce(arena, &difference);
    LIST_FOR (atom, instances->atoms) {
        Polynomial rest = difference, cofactor = polynomial_take(arena, &rest, atom_index);
        if (atom.is_shared && !rest.is_too_large && !rest.terms.count && polynomial_degree(cofactor)) {
            state_fact(instances, "(x%d = 0 or %s = 0)", atom_index, linear_text(instances, cofactor));
            return;
        }
    }
    state_fact(instances, "%s = 0", linear_text(instances, difference));
}

static void state_meeting(Instances *instances, const Meeting *meeting) {
    LIST_FOR (difference, meeting->differences)
        if (difference.terms.count || difference.is_too_large)
            state_zero(instances, difference);
    if (meeting->below || meeting->above)
        state_fact(instances, "%lld < %s < %lld", (long long)-meeting->below, linear_text(instances, meeting->bytes),
                   (long long)meeting->above);
}

static void state_long_loops(Instances *instances, Order order) {
    LIST_FOR (atom, instances->atoms) {
        const IrDimension *dimension = atom.loop && !atom.is_shared ? atom.loop->dimension : NULL;
        if (dimension && dimension->count->kind != IR_CONSTANT)
            state_typical(instances, "x%d >= %d", atom_index,
                          dimension == order.first || dimension == order.second ? LONG_LOOP : 1);
    }
}

static IrExpr *test_for(const Instances *instances, Answer answer) {
    Forecast *forecast = instances->stretch->forecast;
    IrBuilder b = forecast->b;
    IrExpr *may_meet = NULL;
    LIST_FOR (conjunction, answer.cases) {
        IrExpr *all = ir_i32(b, 1);
        LIST_FOR (constraint, conjunction) {
            IrExpr *holds = ir_binary_number(b, constraint.is_equation ? IR_EQUAL : IR_GREATER_EQUAL,
                                             computed_value(instances, constraint.form), 0);
            all = constraint_index ? ir_binary(b, IR_AND, all, holds) : holds;
        }
        may_meet = may_meet ? ir_binary(b, IR_OR, may_meet, all) : all;
    }
    return may_meet ? kept(forecast, ir_unary(b, IR_NOT, may_meet)) : ir_i32(b, 1);
}

/* One way to put the question. */
typedef struct Attempt {
    bool with_conditions, bounds_products, is_coarse;
    bool has_conditions, has_unrelated_strides; /* What it saw. */
    IrExprList conditions;
} Attempt;

static Outcome attempt_proof(const Stretch *stretch, const Access *a, const Access *b, Order order, Attempt *attempt) {
    Arena *arena = stretch->b.module->arena;
    Instances instances = {.stretch = stretch, .arena = arena};
    Point first = {FIRST_SIDE, a->scope}, second = {SECOND_SIDE, b->scope};
    Meeting meeting = meeting_of(&instances, a, b);
    Polynomial lag = {0};
    if (order.relation != IN_ANY_ITERATIONS) {
        lag = position_at(&instances, order.first, first);
        lag = polynomial_combine(arena, lag, -1, position_at(&instances, order.second, second));
    }
    Polynomial reduced_lag = lag;
    polynomial_reduce(arena, &reduced_lag);
    Answer answer = {.outcome = OUTCOME_NEVER};
    if (!is_plainly_impossible(arena, &meeting, order.relation == IN_ANY_ITERATIONS ? NULL : &reduced_lag)) {
        attempt->has_conditions = state_reached(&instances, first, attempt->with_conditions);
        attempt->has_conditions |= state_reached(&instances, second, attempt->with_conditions);
        state_long_loops(&instances, order);
        instances.is_stating_goal = true;
        instances.is_coarse = attempt->is_coarse;
        instances.bounds_products = attempt->bounds_products;
        const char *text = polynomial_text(arena, lag);
        if (order.relation == FIRST_IN_LATER_ITERATION || (order.relation == IN_OTHER_ITERATIONS && a == b))
            state_fact(&instances, "%s > 0", text);
        else if (order.relation == IN_OTHER_ITERATIONS)
            state_fact(&instances, "(%s > 0 or %s < 0)", text, text);
        state_meeting(&instances, &meeting);
        attempt->has_unrelated_strides = instances.has_unrelated_strides;
        answer = solve(stretch->solver, system_of(&instances));
    }
    attempt->conditions = instances.assumptions;
    if (answer.outcome == OUTCOME_TESTABLE)
        LIST_PUSH(arena, attempt->conditions, test_for(&instances, answer));
    return answer.outcome == OUTCOME_NEVER && attempt->conditions.count ? OUTCOME_TESTABLE : answer.outcome;
}

Outcome find_conflict(const Stretch *stretch, const Access *a, const Access *b, Order order, IrExprList *conditions) {
    Attempt best = {0};
    Outcome outcome = attempt_proof(stretch, a, b, order, &best);
    Attempt later[] = {
        {.with_conditions = true}, {.is_coarse = true}, {.with_conditions = true, .bounds_products = true}};
    bool is_promising[] = {best.has_conditions, outcome == OUTCOME_TOO_HARD,
                           best.has_unrelated_strides && stretch->forecast};
    for (int i = 0; i < COUNT_OF(later) && outcome != OUTCOME_NEVER; i++) {
        if (!is_promising[i] || (i > 0 && outcome == OUTCOME_TESTABLE))
            continue;
        Outcome other = attempt_proof(stretch, a, b, order, &later[i]);
        if (other <= OUTCOME_TESTABLE) {
            outcome = other;
            best = later[i];
        }
    }
    if (outcome == OUTCOME_TESTABLE)
        LIST_FOR (condition, best.conditions)
            LIST_PUSH(stretch->b.module->arena, *conditions, condition);
    return outcome;
}

/* The store comes first: in an earlier iteration of a loop around both, or else earlier in the text. */
static void state_precedence(Instances *instances, const Access *store, const Access *load, bool is_earlier_in_text) {
    Arena *arena = instances->arena;
    const char *formula = is_earlier_in_text ? "0 = 0" : "0 = 1";
    for (const Scope *scope = load->scope; scope != instances->stretch->outside; scope = scope->outer) {
        if (!scope->dimension || !scope_of_index(store->scope, scope->dimension->index))
            continue;
        const char *at_load =
            linear_text(instances, position_at(instances, scope->dimension, (Point){FIRST_SIDE, load->scope}));
        const char *at_store =
            linear_text(instances, position_at(instances, scope->dimension, (Point){SECOND_SIDE, store->scope}));
        formula = arena_format(arena, "(%s < %s or (%s = %s and %s))", at_store, at_load, at_store, at_load, formula);
    }
    state_fact(instances, "%s", formula);
}

/* Returns false unless the facts say exactly when this store gives the load its value. */
static bool state_offer(Instances *instances, const Access *store, const Access *load, bool is_earlier_in_text) {
    instances->is_inexact = false;
    state_reached(instances, (Point){SECOND_SIDE, store->scope}, true);
    Meeting meeting = meeting_of(instances, load, store);
    state_meeting(instances, &meeting);
    state_precedence(instances, store, load, is_earlier_in_text);
    return !instances->is_inexact && !meeting.is_impossible && !meeting.below && !instances->assumptions.count &&
           store->statement->kind == IR_ASSIGN && ir_same_type(store->place->type, load->place->type);
}

bool is_stored_before(const Stretch *stretch, AccessList accesses, int load) {
    Arena *arena = stretch->b.module->arena;
    const Access *reader = accesses.items[load];
    Instances instances = {.stretch = stretch, .arena = arena};
    state_reached(&instances, (Point){FIRST_SIDE, reader->scope}, true);
    for (const Scope *scope = stretch->outside; scope; scope = scope->outer)
        if (scope->dimension)
            position_at(&instances, scope->dimension, (Point){BOTH_SIDES, scope});
    int load_atoms = instances.atoms.count;
    System needed = instances.system;
    LIST(System) offers = {0};
    AtomList compared = {0};
    LIST_FOR (store, accesses) {
        if (!store->is_store)
            continue;
        /* Each store states its own facts, so it needs atoms of its own. */
        for (int i = load_atoms; i < instances.atoms.count; i++)
            instances.atoms.items[i].key = NULL;
        instances.system = (System){0};
        if (state_offer(&instances, store, reader, store_index < load))
            LIST_PUSH(arena, offers, instances.system);
    }
    LIST_FOR (atom, instances.atoms)
        if (atom_index < load_atoms || atom.value)
            LIST_PUSH(arena, compared, atom_index);
    needed.atom_count = instances.atoms.count;
    return is_covered(stretch->solver, &needed, offers.items, offers.count, compared);
}
