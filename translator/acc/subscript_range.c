#include "translator/acc/subscript_range.h"

#include "translator/acc/access.h"
#include "translator/acc/forms.h"

/* The expression for the section grows with the square of the number of distinct subscripts. */
enum { MAX_SUBSCRIPTS = 8, MAX_INTERVAL_STEPS = 64 };

/* Expressions that the host can evaluate. Both are NULL if the bounds are unknown. */
typedef struct Interval {
    Node *least, *most;
    uint64_t counters; /* A bit for each enclosing loop whose counter it depends on. */
} Interval;

/* What is known at one point of the region. */
typedef struct Known {
    const struct Known *outer;
    const Symbol *variable;
    Interval value;
} Known;

typedef struct Point {
    const Known *known;
    Node *is_reached; /* False if a loop around it has no iterations. */
    int depth;
    bool is_filtered; /* A test that may keep a subscript in bounds, or a jump, stands before it. */
} Point;

typedef struct Inference {
    Arena *arena;
    const Node *statement;
    const Uses *uses;
    const Symbol *pointer;
    LIST(Interval) subscripts;
    int mentions, steps;
} Inference;

static Node *combine(const Inference *inference, NodeKind kind, Node *first, Node *second, Node *third) {
    Node *node = node_new(inference->arena, kind, inference->statement->loc, node_kid_count(kind));
    Node *kids[] = {first, second, third};
    for (int i = 0; i < node->kid_count && i < COUNT_OF(kids); i++)
        node->kids[i] = kids[i];
    node->type = type_basic(BASIC_LONG);
    return node;
}

static Node *binary(const Inference *inference, NodeKind kind, Node *left, Node *right) {
    return combine(inference, kind, left, right, NULL);
}

static Node *number(const Inference *inference, int64_t value) {
    Node *node = combine(inference, NODE_INTEGER, NULL, NULL, NULL);
    node->integer = (uint64_t)value;
    return node;
}

static Node *pick(const Inference *inference, NodeKind comparison, Node *left, Node *right) {
    return combine(inference, NODE_CONDITIONAL, binary(inference, comparison, left, right), left, right);
}

static Interval interval_of(Inference *inference, const Known *known, Node *expression);

static Interval interval_of_variable(const Inference *inference, const Known *known, Node *variable) {
    for (; known; known = known->outer)
        if (known->variable == variable->symbol)
            return known->value;
    const Use *use = use_of(inference->uses, variable->symbol);
    Node *value = use && !use->whole.is_written ? combine(inference, NODE_CAST, variable, NULL, NULL) : NULL;
    return (Interval){value, value, 0};
}

static Interval interval_of_operation(Inference *inference, const Known *known, const Node *operation) {
    Interval left = interval_of(inference, known, operation->kids[0]),
             right = interval_of(inference, known, operation->kids[1]);
    NodeKind kind = operation->kind;
    uint64_t counters = left.counters | right.counters;
    int64_t divisor;
    if (!left.least || !right.least || (kind == NODE_SUBTRACT && (left.counters & right.counters)))
        return (Interval){0};
    if (kind == NODE_ADD || kind == NODE_SUBTRACT) {
        bool adds = kind == NODE_ADD;
        return (Interval){binary(inference, kind, left.least, adds ? right.least : right.most),
                          binary(inference, kind, left.most, adds ? right.most : right.least), counters};
    }
    bool divides = kind == NODE_DIVIDE && node_constant_integer(operation->kids[1], &divisor) && divisor > 0;
    if (!divides && (kind != NODE_MULTIPLY || (left.counters && right.counters)))
        return (Interval){0};
    Node *one_end = binary(inference, kind, left.least, right.least),
         *other_end = binary(inference, kind, left.most, right.most);
    if (!counters || divides)
        return (Interval){one_end, other_end, counters};
    inference->steps *= 2;
    return (Interval){pick(inference, NODE_LESS, one_end, other_end), pick(inference, NODE_GREATER, one_end, other_end),
                      counters};
}

static Interval interval_of(Inference *inference, const Known *known, Node *expression) {
    int64_t value;
    if (!type_is_integer(expression->type) || ++inference->steps > MAX_INTERVAL_STEPS)
        return (Interval){0};
    if (node_constant_integer(expression, &value))
        return (Interval){number(inference, value), number(inference, value), 0};
    if (expression->kind == NODE_VAR)
        return interval_of_variable(inference, known, expression);
    if (expression->kind == NODE_CAST && type_size(expression->type) >= type_size(expression->kids[0]->type))
        return interval_of(inference, known, expression->kids[0]);
    if (expression->kind >= NODE_ADD && expression->kind <= NODE_DIVIDE)
        return interval_of_operation(inference, known, expression);
    return (Interval){0};
}

static Interval evaluate(Inference *inference, Point point, const Node *expression) {
    inference->steps = 0;
    return expression ? interval_of(inference, point.known, (Node *)expression) : (Interval){0};
}

static bool may_change(const Node *node, const void *variable) {
    return (node_stores(node->kind) || node->kind == NODE_ADDRESS) && node->kids[0]->kind == NODE_VAR &&
           node->kids[0]->symbol == variable;
}

static bool is_jump(const Node *node, const void *unused) {
    (void)unused;
    return node->kind == NODE_BREAK || node->kind == NODE_CONTINUE || node->kind == NODE_GOTO;
}

/* A test on data does not move the ends of a section. One on a counter or a size may be there to stay within them. */
static bool may_test_bounds(const Node *condition) {
    if (!condition || selects_element(condition))
        return false;
    for (int i = 0; i < condition->kid_count; i++)
        if (may_test_bounds(condition->kids[i]))
            return true;
    return condition->kind == NODE_VAR && type_is_integer(condition->type);
}

static void add_subscript(Inference *inference, Point point, const Node *index) {
    Interval value = evaluate(inference, point, index);
    if (!value.least || point.is_filtered)
        return;
    inference->mentions++;
    value.least = combine(inference, NODE_CONDITIONAL, point.is_reached, value.least, number(inference, INT64_MAX / 2));
    value.most = combine(inference, NODE_CONDITIONAL, point.is_reached, value.most, number(inference, INT64_MIN / 2));
    LIST_FOR (seen, inference->subscripts)
        if (node_equal(seen.least, value.least) && node_equal(seen.most, value.most))
            return;
    LIST_PUSH(inference->arena, inference->subscripts, value);
}

static void visit(Inference *inference, Point point, const Node *node);

static Interval counter_of(Inference *inference, Point point, const CountedLoop *loop) {
    Interval first = evaluate(inference, point, loop->first), limit = evaluate(inference, point, loop->limit);
    int64_t step = 1;
    if (!first.least || !limit.least || first.counters || limit.counters || point.depth >= 64 ||
        (loop->step && !node_constant_integer(loop->step, &step)) || step != 1 ||
        node_search(loop->body, may_change, loop->variable))
        return (Interval){0};
    bool includes_limit = loop->comparison == NODE_LESS_EQUAL || loop->comparison == NODE_GREATER_EQUAL;
    Node *last = binary(inference, loop->subtracts_step ? NODE_ADD : NODE_SUBTRACT, limit.least,
                        number(inference, !includes_limit));
    return (Interval){loop->subtracts_step ? last : first.least, loop->subtracts_step ? first.least : last,
                      UINT64_C(1) << point.depth};
}

static void visit_loop(Inference *inference, Point point, const Node *statement) {
    CountedLoop loop;
    FormFault fault;
    if (!match_counted_loop(statement, &loop, &fault))
        return;
    Known counter = {point.known, loop.variable, counter_of(inference, point, &loop)};
    point.known = &counter;
    point.depth++;
    if (counter.value.least)
        point.is_reached = binary(inference, NODE_AND, point.is_reached,
                                  binary(inference, NODE_LESS_EQUAL, counter.value.least, counter.value.most));
    else
        point.is_filtered = true;
    visit(inference, point, loop.body);
}

static void visit_block(Inference *inference, Point point, const Node *block) {
    for (int i = 0; i < block->kid_count; i++) {
        const Node *statement = block->kids[i];
        visit(inference, point, statement);
        point.is_filtered |= node_search(statement, is_jump, NULL) != NULL;
        if (statement->kind == NODE_DECLARATION && type_is_integer(statement->symbol->type) &&
            !node_search(block, may_change, statement->symbol)) {
            Known *known = ARENA_NEW(inference->arena, Known);
            *known = (Known){point.known, statement->symbol, evaluate(inference, point, statement->kids[0])};
            point.known = known;
        }
    }
}

/* Mentions that this does not reach are not counted, and so make the inference fail. */
static void visit(Inference *inference, Point point, const Node *node) {
    if (!node || node->kind == NODE_ADDRESS || node->kind == NODE_WHILE || node->kind == NODE_DO ||
        node->kind == NODE_SWITCH)
        return;
    if (node->kind == NODE_FOR) {
        visit_loop(inference, point, node);
    } else if (node->kind == NODE_BLOCK) {
        visit_block(inference, point, node);
    } else {
        if (node->kind == NODE_SUBSCRIPT && node->kids[0]->kind == NODE_VAR &&
            node->kids[0]->symbol == inference->pointer)
            add_subscript(inference, point, node->kids[1]);
        bool chooses =
            node->kind == NODE_IF || node->kind == NODE_CONDITIONAL || node->kind == NODE_AND || node->kind == NODE_OR;
        for (int i = 0; i < node->kid_count; i++) {
            visit(inference, point, node->kids[i]);
            point.is_filtered |= chooses && i == 0 && may_test_bounds(node->kids[0]);
        }
    }
}

static Interval hull(const Inference *inference, const Interval *intervals, int count) {
    if (count == 1)
        return intervals[0];
    Interval left = hull(inference, intervals, count / 2),
             right = hull(inference, intervals + count / 2, count - count / 2);
    return (Interval){pick(inference, NODE_LESS, left.least, right.least),
                      pick(inference, NODE_GREATER, left.most, right.most), 0};
}

bool range_of_subscripts(Arena *arena, const Node *statement, const Uses *uses, const Use *pointer, Range *range) {
    const Type *element = pointer->variable->type->base;
    while (element->kind == TYPE_ARRAY)
        element = element->base;
    if (pointer->whole.is_written || element->kind == TYPE_POINTER || type_size(element) <= 0)
        return false;
    Inference inference = {.arena = arena, .statement = statement, .uses = uses, .pointer = pointer->variable};
    visit(&inference, (Point){.is_reached = number(&inference, 1)}, statement);
    if (!inference.mentions || inference.mentions != pointer->whole.mentions ||
        inference.subscripts.count > MAX_SUBSCRIPTS)
        return false;
    Interval all = hull(&inference, inference.subscripts.items, inference.subscripts.count);
    Node *zero = number(&inference, 0), *is_empty = binary(&inference, NODE_GREATER, all.least, all.most);
    Node *length =
        binary(&inference, NODE_ADD, binary(&inference, NODE_SUBTRACT, all.most, all.least), number(&inference, 1));
    *range = range_of_first_element(arena, pointer->whole.path);
    *range->dimensions.items[0] = (Dimension){.lower = combine(&inference, NODE_CONDITIONAL, is_empty, zero, all.least),
                                              .length = combine(&inference, NODE_CONDITIONAL, is_empty, zero, length)};
    return true;
}
