/* C leaves the order of operands open, and compilers differ in it. So those that make events are put in sequence:
 *     f(x) + a[i]   =>   ({ first = f(x); second = a[i]; first + second; }) */
#include "backends/pezy/instrument/render/renderer.h"

#include <stdlib.h>

const char *operator_text(NodeKind kind) {
    static const char *const texts[] = {"+", "-", "*",  "/",  "%", "<<", ">>", "&",
                                        "|", "^", "==", "!=", "<", "<=", ">",  ">="};
    _Static_assert(COUNT_OF(texts) == NODE_GREATER_EQUAL - NODE_ADD + 1, "one for each binary operator");
    return texts[kind - NODE_ADD];
}

static bool makes_events_itself(const Renderer *r, const Node *node) {
    const Note *note = find_note(r, node);
    if (node->kind == NODE_CALL && (survey_callee(r->survey, node) || library_describe_call(node).kind >= CALL_COPIES))
        return true;
    return note->is_read || note->is_written || note->before.count || note->after.count;
}

static bool makes_events(Renderer *r, const Node *node) {
    static bool answers[] = {false, true};
    if (!node || !r->is_timed)
        return false;
    const bool *known = map_get(&r->events_of_node, node);
    if (known)
        return *known;
    bool makes = makes_events_itself(r, node);
    for (int i = 0; i < node->kid_count && !makes; i++)
        makes = makes_events(r, node->kids[i]);
    map_put(r->arena, &r->events_of_node, node, &answers[makes]);
    return makes;
}

/* The comma makes a value of a bit-field, which __auto_type would refuse. */
static const char *begin_temporary(Renderer *r) {
    const char *name = new_temporary(r);
    put(r, "__auto_type %s = ((void)0, ", name);
    return name;
}

const char *compute_ahead(Renderer *r, const Node *operand) {
    if (!makes_events(r, operand))
        return NULL;
    const char *name = begin_temporary(r);
    render_apart(r, operand);
    put(r, "); ");
    return name;
}

void put_operand(Renderer *r, const Node *operand, const char *temporary) {
    put(r, "(%s", temporary ? temporary : "");
    if (!temporary)
        render_apart(r, operand);
    put(r, ")");
}

static void render_pair(Renderer *r, const Node *node) {
    if (!makes_events(r, node->kids[0]) || !makes_events(r, node->kids[1])) {
        render_kids(r, node);
        return;
    }
    bool is_element = node->kind == NODE_SUBSCRIPT;
    stop_before(r, node);
    put(r, "(%s({ ", is_element ? "*" : "");
    const char *left = compute_ahead(r, node->kids[0]), *right = compute_ahead(r, node->kids[1]);
    put(r, "%s %s %s; }))", left, operator_text(is_element ? NODE_ADD : node->kind), right);
    r->at = node->end;
}

/* Returns what stands between the opening parenthesis and the first argument. */
static const char *put_callee(Renderer *r, const Node *call, const char *temporary) {
    const Node *callee = call->kids[0];
    const Instance *copy = find_note(r, call)->callee;
    LibraryCall known = library_describe_call(call);
    if (copy) {
        put(r, "%s", instance_name(r, copy));
    } else if (known.kind == CALL_COPIES && !survey_callee(r->survey, call)) {
        put(r, "accc_pz_%s", known.name);
        return arena_format(r->arena, "%s, ", site_of(r, call->loc));
    } else if (callee->kind == NODE_VAR && callee->symbol->kind == SYMBOL_FUNCTION) {
        put(r, "%s", callee->symbol->name);
    } else {
        put_operand(r, callee, temporary);
    }
    return "";
}

static void render_call(Renderer *r, const Node *call) {
    const char **temporaries = arena_alloc(r->arena, (size_t)call->kid_count * sizeof *temporaries);
    stop_before(r, call);
    put(r, "({ ");
    for (int i = 0; i < call->kid_count; i++)
        temporaries[i] = compute_ahead(r, call->kids[i]);
    put_steps(r, &find_note(r, call)->before);
    const char *first_argument = put_callee(r, call, temporaries[0]);
    put(r, "(%s", first_argument);
    for (int i = 1; i < call->kid_count; i++) {
        put(r, "%s", i > 1 ? ", " : "");
        put_operand(r, call->kids[i], temporaries[i]);
    }
    put(r, "); })");
    r->at = call->end;
}

/* Some calls are constants, and must stay so. */
static bool call_changes(Renderer *r, const Node *call) {
    return makes_events(r, call) || find_note(r, call)->callee || library_describe_call(call).kind == CALL_COPIES;
}

static void add_values(Arena *arena, Node *initializer, NodeList *values) {
    if (initializer->kind != NODE_INITIALIZER_LIST)
        LIST_PUSH(arena, *values, initializer);
    for (int i = 0; initializer->kind == NODE_INITIALIZER_LIST && i < initializer->kid_count; i++)
        add_values(arena, initializer->kids[i]->kids[0], values);
}

static int compare_starts(const void *a, const void *b) {
    size_t first = (*(Node *const *)a)->begin, second = (*(Node *const *)b)->begin;
    return (first > second) - (first < second);
}

/* The tree has them by subobject, and a range of designators repeats one. */
static void render_list(Renderer *r, const Node *list) {
    NodeList values = {0};
    add_values(r->arena, (Node *)list, &values);
    if (values.count)
        qsort(values.items, (size_t)values.count, sizeof(Node *), compare_starts);
    LIST_FOR (value, values)
        if (value->begin >= r->at)
            render_expression(r, value);
}

/* The tree spells out how a bit-field is promoted. In a temporary it would forget its width, so the text must too. */
static bool is_promotion(const Node *node) {
    return node->kind == NODE_CAST && node->end && node->begin == node->kids[0]->begin;
}

static void render_promotion(Renderer *r, const Node *cast) {
    stop_before(r, cast);
    put(r, "((%s)", type_is_unsigned(cast->type) ? "unsigned" : "int");
    put_operand(r, cast->kids[0], NULL);
    put(r, ")");
    r->at = cast->end;
}

static void render_operation(Renderer *r, const Node *node) {
    if (node_stores(node->kind) && find_note(r, node->kids[0])->is_written)
        render_write(r, node);
    else if (node->kind == NODE_SUBSCRIPT || (node->kind >= NODE_ADD && node->kind <= NODE_GREATER_EQUAL))
        render_pair(r, node);
    else if (node->kind == NODE_CALL && call_changes(r, node))
        render_call(r, node);
    else if (node->kind == NODE_INITIALIZER_LIST)
        render_list(r, node);
    else if (is_promotion(node))
        render_promotion(r, node);
    else
        render_kids(r, node);
}

void render_place(Renderer *r, const Node *node) {
    render_apart_by(r, node, render_operation);
}

static void render_value(Renderer *r, const Node *node) {
    if (find_note(r, node)->is_read)
        render_read(r, node);
    else
        render_operation(r, node);
}

void render_expression(Renderer *r, const Node *node) {
    const Point *after = &find_note(r, node)->after;
    if (!has_steps(r, after)) {
        render_value(r, node);
        return;
    }
    stop_before(r, node);
    bool has_value = node->type->kind != TYPE_VOID;
    put(r, "({ %s", has_value ? "" : "(");
    const char *value = has_value ? begin_temporary(r) : "(void)0";
    render_value(r, node);
    copy_up_to(r, node->end);
    put(r, "); ");
    put_steps(r, after);
    put(r, "%s; })", value);
}
