#include "frontend/c/host_flow.h"

#include "frontend/c/library_effects.h"

#include <string.h>

typedef struct Outliner {
    Unit *unit;
    Arena *arena;
    Map function_indices; /* By definition. */
    /* By their address in the text. Nothing may come between a pragma and the statement that it may govern. */
    Map places_after_pragmas;
    LIST(size_t) openmp_pragmas;
    Map weak_names;   /* Those in a `#pragma weak`. */
    FlowStep *step;   /* What add_effects adds to. */
    bool has_cleanup; /* In the function at hand. */
} Outliner;

static void note_observer(FlowStep *step, const char *observer) {
    if (!step->observer)
        step->observer = observer;
}

/* The user never wrote the calls that the XcalableMP stage makes. */
static const char *describe_call(Arena *arena, const char *name) {
    static const char xmp_prefix[] = "accc_xmp_";
    return strncmp(name, xmp_prefix, strlen(xmp_prefix)) == 0 ? "an XcalableMP directive"
                                                              : arena_format(arena, "a call of '%s'", name);
}

static void add_call(Outliner *outliner, const Node *callee) {
    const Symbol *function =
        callee->kind == NODE_VAR && callee->symbol->kind == SYMBOL_FUNCTION ? callee->symbol : NULL;
    if (!function) {
        note_observer(outliner->step, "a call through a pointer");
        return;
    }
    LibraryEffect effect = function->is_builtin ? library_effect(function->name) : LIBRARY_MAY_OBSERVE;
    const int *index = function->definition ? map_get(&outliner->function_indices, function->definition) : NULL;
    if (effect == LIBRARY_COMPUTES)
        outliner->step->computes = true;
    else if (effect == LIBRARY_MAY_OBSERVE && index)
        LIST_PUSH(outliner->arena, outliner->step->calls, *index);
    else if (effect == LIBRARY_MAY_OBSERVE)
        note_observer(outliner->step, describe_call(outliner->arena, function->name));
}

static bool add_effects(const Node *node, void *state);

static void add_directive_effects(Outliner *outliner, const Directive *directive) {
    LIST_FOR (clause, directive->clauses)
        LIST_FOR (operand, clause->operands)
            node_walk(operand->expression, add_effects, outliner);
    if (directive_lets_host_observe(directive->kind))
        note_observer(outliner->step,
                      arena_format(outliner->arena, "the '%s' directive", directive_name(directive->kind)));
}

static bool runs_once(const Node *loop) {
    int64_t condition;
    return loop->kind == NODE_DO && node_constant_integer(loop->kids[1], &condition) && condition == 0;
}

static bool is_loop(const Node *node) {
    return node->kind == NODE_FOR || node->kind == NODE_WHILE || node->kind == NODE_DO;
}

static bool add_effects(const Node *node, void *state) {
    Outliner *outliner = state;
    FlowStep *step = outliner->step;
    if (node->kind == NODE_DIRECTIVE) {
        add_directive_effects(outliner, node->directive);
        if (directive_is_compute(node->directive->kind))
            step->launches = 2;
        else if (node->kid_count)
            node_walk(node->kids[0], add_effects, outliner);
        return false;
    }
    if (node->kind == NODE_CALL)
        add_call(outliner, node->kids[0]);
    else if (node->kind == NODE_GOTO)
        note_observer(step, "a goto");
    else if (node->kind == NODE_OPAQUE)
        note_observer(step, "code that accc does not understand");
    else if (node->type && (node->type->qualifiers & (QUALIFIER_VOLATILE | QUALIFIER_ATOMIC)))
        note_observer(step, "a volatile or atomic access");
    outliner->has_cleanup |= node->kind == NODE_OPAQUE && strstr(node->text, "the cleanup attribute");
    step->computes |= is_loop(node) && !runs_once(node);
    return true;
}

static void add_own(Outliner *outliner, FlowStep *step, const Node *part) {
    outliner->step = step;
    node_walk(part, add_effects, outliner);
}

static FlowStep *new_step(Outliner *outliner, FlowKind kind, const Node *node, FlowPlace place) {
    FlowStep *step = ARENA_NEW(outliner->arena, FlowStep);
    bool follows_pragma = map_get(&outliner->places_after_pragmas, outliner->unit->text + node->begin);
    *step = (FlowStep){.kind = kind,
                       .loc = node->loc,
                       .place = follows_pragma ? FLOW_NO_PLACE : place,
                       .begin = node->begin,
                       .end = node->end};
    return step;
}

static FlowStep *statement_step(Outliner *outliner, const Node *node, FlowPlace place);

static void add_body(Outliner *outliner, FlowStep *step, const Node *body) {
    if (!body)
        return;
    FlowPlace place = body->has_exact_range || body->kind == NODE_DIRECTIVE ? FLOW_AS_BODY : FLOW_NO_PLACE;
    FlowStep *inner = statement_step(outliner, body, place);
    LIST_PUSH(outliner->arena, step->steps, inner);
}

/* The items that one macro call or one declaration gives share their range, and become one step. */
static void add_items(Outliner *outliner, FlowStep *step, const Node *block) {
    bool is_among_declarations = true;
    for (int first = 0, next; first < block->kid_count; first = next) {
        const Node *item = block->kids[first];
        size_t end = item->end;
        for (next = first + 1; next < block->kid_count && block->kids[next]->begin < end; next++)
            end = block->kids[next]->end > end ? block->kids[next]->end : end;
        is_among_declarations =
            item->kind == NODE_DECLARATION ||
            (is_among_declarations &&
             (item->kind == NODE_OPAQUE || (item->kind == NODE_DIRECTIVE && !(item->kid_count && item->kids[0]))));
        FlowPlace place = item->begin <= block->begin ? FLOW_NO_PLACE
                          : is_among_declarations     ? FLOW_AMONG_DECLARATIONS
                                                      : FLOW_AMONG_STATEMENTS;
        FlowStep *inner =
            next == first + 1 ? statement_step(outliner, item, place) : new_step(outliner, FLOW_PLAIN, item, place);
        for (int i = first; next > first + 1 && i < next; i++)
            add_own(outliner, inner, block->kids[i]);
        LIST_PUSH(outliner->arena, step->steps, inner);
    }
}

static void outline_directive(Outliner *outliner, FlowStep *step, const Node *node) {
    DirectiveKind kind = node->directive->kind;
    if (!directive_is_compute(kind) && kind != DIRECTIVE_DATA) {
        add_own(outliner, step, node);
        return;
    }
    outliner->step = step;
    add_directive_effects(outliner, node->directive);
    step->kind = kind == DIRECTIVE_DATA ? FLOW_SEQUENCE : FLOW_REGION;
    step->launches = directive_launches(kind);
    if (kind == DIRECTIVE_DATA)
        add_body(outliner, step, node->kids[0]);
}

/* A switch stays one step, since its labels can lead into the middle of any step in it. */
static FlowStep *statement_step(Outliner *outliner, const Node *node, FlowPlace place) {
    FlowStep *step = new_step(outliner, FLOW_PLAIN, node, place);
    if (node->kind == NODE_DIRECTIVE) {
        outline_directive(outliner, step, node);
    } else if (node->kind == NODE_BLOCK) {
        step->kind = FLOW_SEQUENCE;
        add_items(outliner, step, node);
    } else if (node->kind == NODE_LABEL) {
        step->kind = FLOW_SEQUENCE;
        add_body(outliner, step, node->kids[0]);
    } else if (node->kind == NODE_IF) {
        step->kind = FLOW_CHOICE;
        add_own(outliner, step, node->kids[0]);
        add_body(outliner, step, node->kids[1]);
        add_body(outliner, step, node->kids[2]);
    } else if (is_loop(node)) {
        step->kind = runs_once(node) ? FLOW_CHOICE : FLOW_LOOP;
        int body = node->kind == NODE_DO ? 0 : node->kid_count - 1;
        for (int i = 0; i < node->kid_count; i++)
            if (i != body)
                add_own(outliner, step, node->kids[i]);
        add_body(outliner, step, node->kids[body]);
    } else {
        add_own(outliner, step, node);
    }
    return step;
}

static bool has_openmp_pragma(const Outliner *outliner, const Node *function) {
    LIST_FOR (offset, outliner->openmp_pragmas)
        if (offset >= function->begin && offset < function->end)
            return true;
    return false;
}

/* A cleanup runs where no statement stands, and OpenMP takes statements to other threads. */
static FlowFunction *outline_function(Outliner *outliner, const Node *node) {
    const Node *block = node->kids[node->kid_count - 1];
    outliner->has_cleanup = false;
    FlowStep *body = new_step(outliner, FLOW_SEQUENCE, block, block->has_exact_range ? FLOW_AS_BODY : FLOW_NO_PLACE);
    body->loc = node->loc;
    for (int i = 0; i < node->kid_count - 1; i++)
        add_own(outliner, body, node->kids[i]);
    if (block->kind == NODE_BLOCK)
        add_items(outliner, body, block);
    else
        add_own(outliner, body, block);
    if (has_openmp_pragma(outliner, node))
        note_observer(body, "an OpenMP directive");
    if (outliner->has_cleanup)
        note_observer(body, "the cleanup attribute");
    if (node->symbol->is_weak || map_get_name(&outliner->weak_names, node->symbol->name))
        note_observer(body, "a weak definition");
    FlowFunction *function = ARENA_NEW(outliner->arena, FlowFunction);
    *function = (FlowFunction){.name = node->symbol->name, .body = body};
    return function;
}

static void find_pragmas(Outliner *outliner, const TokenList *tokens, bool has_openmp) {
    for (const Token *token = tokens->items; token + 1 < tokens->items + tokens->count; token++) {
        if (token->kind != TOKEN_PRAGMA)
            continue;
        map_put(outliner->arena, &outliner->places_after_pragmas, outliner->unit->text + token[1].begin, outliner);
        const TokenList *words = &token->pragma->written;
        if (has_openmp && words->count > 1 && token_is(&words->items[0], "omp") && !token_is(&words->items[1], "simd"))
            LIST_PUSH(outliner->arena, outliner->openmp_pragmas, token->begin);
        if (words->count > 1 && token_is(&words->items[0], "weak") && words->items[1].name)
            map_put_name(outliner->arena, &outliner->weak_names, words->items[1].name->text, outliner);
    }
}

void outline_host_flow(Unit *unit, const TokenList *tokens, bool has_openmp) {
    Outliner outliner = {.unit = unit, .arena = unit->arena};
    find_pragmas(&outliner, tokens, has_openmp);
    NodeList functions = {0};
    LIST_FOR (node, unit->declarations) {
        if (node->kind != NODE_FUNCTION)
            continue;
        int *index = ARENA_NEW(unit->arena, int);
        *index = functions.count;
        map_put(unit->arena, &outliner.function_indices, node, index);
        LIST_PUSH(unit->arena, functions, node);
    }
    LIST_FOR (node, functions)
        LIST_PUSH(unit->arena, unit->host_flow, outline_function(&outliner, node));
}
