#include "translator/mistakes/certain_uses.h"

#include "translator/acc/access.h"
#include "translator/acc/forms.h"

/* Uses are compared in pairs. */
enum { MOST_USES = 400, DEEPEST_NEST = 8, MOST_SELECTORS = 16 };

typedef struct Finder {
    Integers *integers;
    CertainUses uses;
    const CertainLoop *loop;
    const Node *statement;
} Finder;

static void visit_value(Finder *finder, const Node *value);

static bool is_selection(const Node *node) {
    return node->kind == NODE_SUBSCRIPT || node->kind == NODE_MEMBER || node->kind == NODE_DEREFERENCE;
}

/* Returns false if the place is not reached from a variable through pointers that stay as they are. */
static bool add_selectors(Finder *finder, const Node *place, CertainUse *use, int depth) {
    Integers *integers = finder->integers;
    if (place->kind == NODE_VAR)
        use->variable = place->symbol;
    if (!is_selection(place) || depth > MOST_SELECTORS)
        return place->kind == NODE_VAR;
    const Node *from = place->kids[0];
    bool is_moving = from->type->kind == TYPE_POINTER && !selects_element(from) && !is_unchanged(integers, from);
    if (is_moving || !add_selectors(finder, from, use, depth + 1))
        return false;
    Selector selector = {place->member, .from = from};
    if (place->kind == NODE_SUBSCRIPT)
        selector.subscript = integer_value(integers, place->kids[1]);
    LIST_PUSH(integers->arena, use->selectors, selector);
    return true;
}

static void visit_subscripts(Finder *finder, const Node *place) {
    for (; is_selection(place); place = place->kids[0])
        if (place->kind == NODE_SUBSCRIPT)
            visit_value(finder, place->kids[1]);
}

static void add_use(Finder *finder, const Node *place, const Node *store) {
    CertainUse use = {.place = place, .loop = finder->loop, .store = store, .statement = finder->statement};
    if (finder->uses.count < MOST_USES && place->type->kind != TYPE_ARRAY && add_selectors(finder, place, &use, 0) &&
        use.variable->kind == SYMBOL_VARIABLE)
        LIST_PUSH(finder->integers->arena, finder->uses, use);
}

static void visit_store(Finder *finder, const Node *store) {
    const Node *place = store->kids[0];
    if (store->kid_count > 1)
        visit_value(finder, store->kids[1]);
    visit_subscripts(finder, place);
    if (store->kind != NODE_ASSIGN)
        add_use(finder, place, NULL);
    add_use(finder, place, store);
}

static void visit_value(Finder *finder, const Node *value) {
    if (!value || value->kind == NODE_STATEMENT_EXPRESSION || value->kind == NODE_SIZEOF)
        return;
    bool is_lazy = value->kind == NODE_AND || value->kind == NODE_OR || value->kind == NODE_CONDITIONAL;
    if (node_stores(value->kind)) {
        visit_store(finder, value);
    } else if (value->kind == NODE_ADDRESS) {
        visit_subscripts(finder, value->kids[0]);
    } else if (value->kind == NODE_VAR || is_selection(value)) {
        visit_subscripts(finder, value);
        add_use(finder, value, NULL);
    } else {
        for (int i = 0; i < (is_lazy ? 1 : value->kid_count); i++)
            visit_value(finder, value->kids[i]);
    }
}

/* A temporary that is set in one place holds that value from there on. */
static void set_temporary(Finder *finder, const Symbol *variable, const Node *value, int stores) {
    Integers *integers = finder->integers;
    bool is_known = value && change_count(integers, variable) == stores && variable->type->kind == TYPE_INTEGER &&
                    type_size(variable->type) >= (int64_t)sizeof(int);
    set_integer(integers, variable, is_known ? integer_value(integers, value) : unknown_integer());
}

static bool is_jump(const Node *node, const void *unused) {
    (void)unused;
    return node->kind == NODE_GOTO || node->kind == NODE_BREAK || node->kind == NODE_CONTINUE ||
           node->kind == NODE_RETURN || node->kind == NODE_LABEL;
}

static bool depends_on_loops(const CertainLoop *loop, Polynomial value) {
    while (loop && !has_atom(value, loop->atom))
        loop = loop->outer;
    return loop != NULL;
}

static bool mentions_index(const Node *node, const void *innermost) {
    for (const CertainLoop *loop = innermost; loop && node->kind == NODE_VAR; loop = loop->outer)
        if (node->symbol == loop->variable)
            return true;
    return false;
}

static bool varies(const Node *node, const void *state) {
    const Finder *finder = state;
    const Integers *integers = finder->integers;
    if (node->kind != NODE_VAR || node->symbol->kind != SYMBOL_VARIABLE)
        return node->kind == NODE_CALL || selects_element(node);
    return mentions_index(node, finder->loop) || !is_unchanged(integers, node) ||
           map_get(&integers->values, node->symbol);
}

/* A bound need not be known, as long as it is the same each time. */
static bool is_fixed_bound(const Finder *finder, const Node *bound, Polynomial value) {
    return !finder->loop ||
           (value.is_too_large ? !node_search(bound, varies, finder) : !depends_on_loops(finder->loop, value));
}

static bool describe_loop(Finder *finder, const CountedLoop *form, CertainLoop *loop) {
    Integers *integers = finder->integers;
    Arena *arena = integers->arena;
    Integers body = integers_in(arena, form->body);
    loop->step = 1;
    if (!form->first || form->variable->type->kind != TYPE_INTEGER ||
        type_size(form->variable->type) < (int64_t)sizeof(int) || change_count(&body, form->variable) ||
        node_search(form->body, is_jump, NULL) || (form->step && !node_constant_integer(form->step, &loop->step)) ||
        loop->step == 0 || loop->step == INT64_MIN)
        return false;
    loop->step *= form->subtracts_step ? -1 : 1;
    bool rises = form->comparison == NODE_LESS || form->comparison == NODE_LESS_EQUAL;
    bool includes_limit = form->comparison == NODE_LESS_EQUAL || form->comparison == NODE_GREATER_EQUAL;
    int direction = loop->step > 0 ? 1 : -1;
    loop->first = integer_value(integers, form->first);
    loop->limit = polynomial_combine(arena, integer_value(integers, form->limit), -direction,
                                     polynomial_constant(arena, !includes_limit));
    int64_t span;
    bool is_empty = constant_difference(arena, loop->limit, loop->first, &span) && span * direction < 0;
    return !is_empty && (form->comparison == NODE_NOT_EQUAL || rises == (direction > 0)) &&
           is_fixed_bound(finder, form->first, loop->first) && is_fixed_bound(finder, form->limit, loop->limit);
}

static void visit_statement(Finder *finder, const Node *statement);

static void visit_loop(Finder *finder, const Node *statement) {
    Integers *integers = finder->integers;
    const CertainLoop *outer = finder->loop;
    CertainLoop *loop = ARENA_NEW(integers->arena, CertainLoop);
    *loop = (CertainLoop){outer, outer ? outer->depth + 1 : 0, .atom = new_index_atom(integers)};
    CountedLoop form;
    FormFault fault;
    if (loop->depth == DEEPEST_NEST || !match_counted_loop(statement, &form, &fault) ||
        !describe_loop(finder, &form, loop))
        return;
    loop->variable = form.variable;
    set_integer(integers, form.variable, polynomial_atom(integers->arena, loop->atom));
    finder->loop = loop;
    visit_statement(finder, form.body);
    finder->loop = outer;
    set_integer(integers, form.variable, unknown_integer());
}

static bool forget_declared(const Node *node, void *integers) {
    if (node->kind == NODE_DECLARATION)
        set_integer(integers, node->symbol, unknown_integer());
    return true;
}

static void visit_expression_statement(Finder *finder, const Node *expression) {
    visit_value(finder, expression);
    if (expression->kind == NODE_ASSIGN && expression->kids[0]->kind == NODE_VAR)
        set_temporary(finder, expression->kids[0]->symbol, expression->kids[1], 1);
}

static void visit_statement(Finder *finder, const Node *statement) {
    if (!statement)
        return;
    finder->statement = statement;
    switch (statement->kind) {
    case NODE_BLOCK:
        for (int i = 0; i < statement->kid_count && (i == 0 || !node_search(statement->kids[i - 1], is_jump, NULL));
             i++)
            visit_statement(finder, statement->kids[i]);
        break;
    case NODE_DECLARATION:
        visit_value(finder, statement->kids[0]);
        set_temporary(finder, statement->symbol, statement->kids[0], 0);
        break;
    case NODE_EXPRESSION_STATEMENT:
        visit_expression_statement(finder, statement->kids[0]);
        break;
    case NODE_IF:
        visit_value(finder, statement->kids[0]);
        break;
    case NODE_FOR:
        visit_loop(finder, statement);
        break;
    case NODE_DIRECTIVE:
        if (statement->directive->kind != DIRECTIVE_ATOMIC)
            visit_statement(finder, statement->kids[0]);
        break;
    default:
        break;
    }
}

CertainUses find_certain_uses(Integers *integers, const Node *statement) {
    Finder finder = {.integers = integers};
    node_walk(statement, forget_declared, integers);
    if (!integers->is_opaque)
        visit_statement(&finder, statement);
    return finder.uses;
}

const Node *target_of_statement(const Node *statement) {
    const Node *expression = statement->kind == NODE_EXPRESSION_STATEMENT ? statement->kids[0] : NULL;
    return expression && node_stores(expression->kind) ? expression->kids[0] : NULL;
}
