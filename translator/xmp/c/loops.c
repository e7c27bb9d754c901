/* The outline of the for statements under loop directives. */
#include "translator/acc/access.h"
#include "translator/xmp/c/c_writer.h"

#include <string.h>

typedef struct Survey {
    Arena *arena;
    const COutline *outline;
    const Map *governed; /* The statements of all loop directives. */
    XmpPlace *place;
    const Node *start; /* The place's own loop. */
    const Node *whole; /* The statement before which ranges are computed. */
    XmpLoop *outer;
} Survey;

static const Node *without_directives(const Node *statement) {
    statement = sole_statement(statement);
    return statement->kind == NODE_DIRECTIVE && statement->kids[0] ? without_directives(statement->kids[0]) : statement;
}

static bool may_change(const Node *node, const void *wanted) {
    const Symbol *variable = wanted;
    if (node->kind == NODE_CALL)
        return variable->is_file_scope && !type_is_const(variable->type) &&
               !(node->kids[0]->kind == NODE_VAR && node->kids[0]->symbol->is_builtin);
    if (node->kind == NODE_DECLARATION)
        return node->symbol == variable;
    return (node_stores(node->kind) || node->kind == NODE_ADDRESS) && reference_root(node->kids[0]) == variable;
}

/* Whether computing it before the statement `whole` could give another value, or fail. */
static bool may_vary(const Node *node, const void *whole) {
    if (node->kind == NODE_VAR)
        return node->symbol->kind != SYMBOL_VARIABLE || node_search(whole, may_change, node->symbol);
    bool divides = (node->kind == NODE_DIVIDE || node->kind == NODE_REMAINDER) && node->kids[1]->kind != NODE_INTEGER;
    return divides || selects_element(node) || node->kind == NODE_OPAQUE;
}

static XmpText text_of_node(const Survey *survey, const Node *node) {
    if (!node)
        return (XmpText){0};
    CPhrase phrase = c_phrase_of(survey->outline, node);
    const CWord *words = survey->outline->words.first;
    return (XmpText){c_render(survey->arena, phrase), {(size_t)(phrase.first - words), (size_t)(phrase.end - words)}};
}

static bool add_copy(const Node *node, void *state) {
    const Survey *survey = state;
    if (node->kind != NODE_ASSIGN || node->kids[0]->kind != NODE_VAR)
        return true;
    const Node *value = node->kids[1]->kind == NODE_CAST ? node->kids[1]->kids[0] : node->kids[1];
    if (value->kind == NODE_VAR && value->symbol == ((const CLoop *)survey->outer->source)->form.variable)
        LIST_PUSH(survey->arena, survey->outer->copies, node->kids[0]->symbol->name);
    return true;
}

static bool stores_to(const Node *node, const void *variable) {
    return node_stores(node->kind) && node->kids[0]->kind == NODE_VAR && node->kids[0]->symbol == variable;
}

static const char *find_problem(const CountedLoop *form, const Node *body) {
    if (!form->first)
        return "it must set its index first";
    if (!type_is_integer(form->variable->type) || !form->limit->type || !type_is_integer(form->limit->type))
        return "its index and its limit must be integers";
    if (node_search(body, stores_to, form->variable))
        return "its body changes its index";
    return form->comparison == NODE_NOT_EQUAL && form->step ? "with != the step must be ++ or --" : NULL;
}

/* A cyclic format lengthens the step, and the last step must not wrap the index around. */
static bool can_take_longer_step(const CLoop *loop) {
    const Type *type = loop->form.variable->type;
    return type_size(type) >= type_size(type_basic(BASIC_INT)) && !(loop->descends && type_is_unsigned(type));
}

/* Of a loop that has the wrong form, so that the error can still be about it. May be NULL. */
static const Symbol *presumed_index(const CLoop *loop) {
    const Node *init = loop->node->kids[0];
    if (loop->form.variable || !init)
        return loop->form.variable;
    if (init->kind == NODE_DECLARATION)
        return init->symbol;
    bool assigns = init->kind == NODE_EXPRESSION_STATEMENT && init->kids[0]->kind == NODE_ASSIGN;
    return assigns ? reference_root(init->kids[0]->kids[0]) : NULL;
}

static void describe(const Survey *survey, XmpLoop *loop) {
    CLoop *own = loop->source;
    const CountedLoop *form = &own->form;
    FormFault fault;
    bool is_counted = match_counted_loop(own->node, &own->form, &fault);
    loop->problem = is_counted ? find_problem(form, own->node->kids[3]) : fault.text;
    const Symbol *presumed = is_counted ? NULL : presumed_index(own);
    loop->index = is_counted ? form->variable->name : presumed ? presumed->name : NULL;
    if (!is_counted || loop->problem)
        return;
    NodeKind comparison = form->comparison;
    own->descends = comparison == NODE_NOT_EQUAL ? form->subtracts_step
                                                 : comparison == NODE_GREATER || comparison == NODE_GREATER_EQUAL;
    loop->first = text_of_node(survey, form->first);
    loop->bound = text_of_node(survey, form->limit);
    loop->step = text_of_node(survey, form->step);
    loop->subtracts_step = form->subtracts_step;
    loop->keeps_step = !can_take_longer_step(own);
    if (comparison != NODE_LESS_EQUAL && comparison != NODE_GREATER_EQUAL)
        loop->bound_offset = own->descends ? 1 : -1;
    loop->is_invariant =
        (own->node == survey->start && !survey->place->is_in_compute_region) ||
        !(node_search(form->first, may_vary, survey->whole) || node_search(form->limit, may_vary, survey->whole) ||
          node_search(form->step, may_vary, survey->whole));
}

static bool hides_outer_index(const XmpLoop *loop) {
    for (const XmpLoop *outer = loop->outer; outer && loop->index; outer = outer->outer)
        if (outer->index && strcmp(outer->index, loop->index) == 0)
            return true;
    return false;
}

static bool survey_node(const Node *node, void *state) {
    Survey inner = *(Survey *)state;
    const XmpPlace *governor = map_get(inner.governed, node);
    if (governor && governor != inner.place)
        return false;
    if (node->kind != NODE_FOR)
        return true;
    XmpLoop *loop = ARENA_NEW(inner.arena, XmpLoop);
    CLoop *own = ARENA_NEW(inner.arena, CLoop);
    own->node = node;
    own->has_loop_as_body = without_directives(node->kids[3])->kind == NODE_FOR;
    *loop = (XmpLoop){.loc = node->loc, .outer = inner.outer, .source = own};
    loop->is_tight = inner.outer && without_directives(((const CLoop *)inner.outer->source)->node->kids[3]) == node;
    describe(&inner, loop);
    /* The directive means the outer one, so this runs whole, and no test of the outer index can stand in it. */
    if (hides_outer_index(loop)) {
        loop->index = NULL;
        loop->is_tight = false;
    }
    LIST_PUSH(inner.arena, inner.place->loops, loop);
    inner.outer = loop;
    if (inner.place->directive->reductions.count)
        node_walk(node->kids[3], add_copy, &inner);
    node_walk(node->kids[3], survey_node, &inner);
    return false;
}

static bool sets_name(const Node *node, const void *name) {
    const Symbol *set = node->kind == NODE_DECLARATION ? node->symbol
                        : node_stores(node->kind)      ? reference_root(node->kids[0])
                                                       : NULL;
    return set && strcmp(set->name, name) == 0;
}

bool c_sets_name(const Node *statement, const char *name) {
    return node_search(statement, sets_name, name);
}

/* Offsets are computed once, before the nest or the compute region. */
static void check_offsets(const Survey *survey, Diagnostics *diagnostics) {
    LIST_FOR (subscript, survey->place->directive->on.subscripts) {
        const XmpTerm *index = xmp_loop_index(survey->place, &subscript);
        LIST_FOR (term, subscript.terms)
            if (index && strcmp(term.name, index->name) != 0 && c_sets_name(survey->whole, term.name))
                diag_error(diagnostics, subscript.loc, "'%s' changes in the loops, so it cannot be part of an offset",
                           term.name);
    }
}

void c_outline_loops(XmpOutline *outline) {
    Unit *unit = outline->unit;
    Map governed = {0};
    LIST_FOR (place, outline->places)
        if (place->directive->kind == XMP_LOOP)
            map_put(unit->arena, &governed, ((const CStatement *)place->source)->node, place);
    LIST_FOR (place, outline->places) {
        if (place->directive->kind != XMP_LOOP)
            continue;
        const CStatement *statement = place->source;
        Survey survey = {unit->arena,
                         outline->source,
                         &governed,
                         place,
                         without_directives(statement->node),
                         statement->region ? statement->region : statement->node,
                         NULL};
        node_walk(statement->node, survey_node, &survey);
        if (survey.start->kind == NODE_OPAQUE || (survey.start->kind != NODE_FOR && place->loops.count))
            diag_error(unit->diagnostics, survey.start->loc, "%s",
                       survey.start->kind == NODE_OPAQUE ? survey.start->text : "expected a 'for' loop after 'loop'");
        check_offsets(&survey, unit->diagnostics);
    }
}
