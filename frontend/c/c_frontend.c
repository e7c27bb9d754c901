#include "frontend/c/c_frontend.h"

#include "frontend/c/host_flow.h"
#include "frontend/c/preprocessor/preprocess.h"
#include "frontend/c/preprocessor/spell_out.h"
#include "frontend/c/syntax/syntax.h"
#include "frontend/c/xmp/notes.h"

#include <inttypes.h>
#include <limits.h>
#include <string.h>

static bool check_nesting(Diagnostics *diagnostics, const TokenList *tokens) {
    int depth = 0;
    for (int i = 0; i < tokens->count; i++) {
        const Token *token = &tokens->items[i];
        depth += token_nesting_step(token);
        depth = depth < 0 ? 0 : depth;
        if (depth > NESTING_LIMIT) {
            diag_error(diagnostics, token->loc, "brackets are nested more than %d deep", NESTING_LIMIT);
            return false;
        }
        if (token->pragma && !check_nesting(diagnostics, &token->pragma->expanded))
            return false;
    }
    return true;
}

/* The walk over the finished tree, which cuts off what lies too deep and finds the directives that are left. */
typedef struct Survey {
    Parser *p;
    const Node *parent;
    int depth;
    Map directives;
} Survey;

static bool can_be_opaque(const Node *node, const Node *parent) {
    return node->kind != NODE_DESIGNATED && node->kind != NODE_DIRECTIVE && parent->kind != NODE_STATEMENT_EXPRESSION;
}

static void make_opaque(Parser *p, Node *node) {
    Node *opaque = parser_opaque(p, node->loc, "this code is nested more than %d deep", PARSE_DEPTH_LIMIT);
    opaque->type = node->type;
    *node = *opaque;
}

static bool survey_node(const Node *node, void *state) {
    Survey *survey = state;
    const Node *parent = survey->parent;
    if (node == parent)
        return true;
    if (parent && survey->depth > PARSE_DEPTH_LIMIT && can_be_opaque(node, parent)) {
        if (node->kid_count || node->operand_type)
            make_opaque(survey->p, (Node *)node);
        return false;
    }
    if (node->directive)
        map_put(survey->p->arena, &survey->directives, node, node->directive);
    survey->parent = node;
    survey->depth++;
    node_walk(node, survey_node, survey);
    survey->depth--;
    survey->parent = parent;
    return false;
}

/* System headers declare thousands of things, and a symbol needs no declaration in the tree. */
static bool defines_something_used(const Parser *p, const Node *node) {
    return node->symbol && node->symbol->is_defined && map_get(&p->used, node->symbol);
}

static NodeList parse_file(Parser *p) {
    NodeList nodes = {0}, kept = {0};
    Map from_system = {0};
    while (peek_kind(p, 0) != TOKEN_END) {
        int first = nodes.count, directives_before = p->directives_seen;
        bool is_system = peek(p)->is_system;
        parse_item(p, &nodes);
        for (int i = first; is_system && p->directives_seen == directives_before && i < nodes.count; i++)
            map_put(p->arena, &from_system, nodes.items[i], nodes.items[i]);
    }
    resolve_routine_names(p);
    settle_inline_definitions(p, nodes);
    LIST_FOR (node, nodes) {
        if (!map_get(&from_system, node) || defines_something_used(p, node))
            LIST_PUSH(p->arena, kept, node);
    }
    return kept;
}

/* Fills the unit. Returns the tokens that must be spelt out for the ranges in it to be exact. */
static Map parse_unit(Unit *unit, Names *names, const Dialect *dialect, TokenList *tokens, XmpOutline **xmp) {
    Position first = parser_prepare(unit->arena, tokens->items, tokens->count - 1, &tokens->items[tokens->count - 1]);
    Parser p = {
        .arena = unit->arena, .diagnostics = unit->diagnostics, .names = names, .dialect = dialect, .at = first};
    p.xmp = xmp ? xmp_notes_new(unit, tokens) : NULL;
    bind_predefined_names(&p);
    unit->declarations = parse_file(&p);
    Survey survey = {.p = &p};
    LIST_FOR (node, unit->declarations)
        survey_node(node, &survey);
    report_lost_directives(&p, first, &survey.directives);
    unit->directive_count = (int)survey.directives.count;
    if (xmp)
        *xmp = xmp_draw_outline(&p);
    scope_leave(&p);
    return p.to_spell_out;
}

static Unit *new_unit(Arena *arena, Diagnostics *diagnostics, const CSource *source) {
    uint64_t hash = hash_bytes(HASH_SEED, source->path, strlen(source->path) + 1);
    hash = hash_bytes(hash, source->predefines, strlen(source->predefines) + 1);
    Unit *unit = ARENA_NEW(arena, Unit);
    *unit = (Unit){.arena = arena,
                   .diagnostics = diagnostics,
                   .language = LANGUAGE_C,
                   .path = source->path,
                   .id = arena_format(arena, "%016" PRIx64, hash_bytes(hash, source->text, source->length)),
                   .text = source->text,
                   .text_length = source->length,
                   .text_flavor = source->flavor};
    return unit;
}

/* With `xmp`, draws that outline and not the host flow. */
static Unit *parse_source(Arena *arena, Diagnostics *diagnostics, const CSource *source, XmpOutline **xmp) {
    if (source->length > INT_MAX / 2) {
        diag_error(diagnostics, (Location){0}, "%s is larger than 1 GB with its headers", source->path);
        return NULL;
    }
    Names names = {.arena = arena};
    TokenList tokens = {0};
    if (!preprocess(&names, diagnostics, source, xmp, &tokens) || !check_nesting(diagnostics, &tokens))
        return NULL;
    Dialect dialect = dialect_detect(&names, source);
    Unit *unit = new_unit(arena, diagnostics, source);
    int errors_before = diagnostics->error_count;
    Map to_spell_out = parse_unit(unit, &names, &dialect, &tokens, xmp);
    if (to_spell_out.count && diagnostics->error_count == errors_before) {
        spell_out_macro_calls(unit, &tokens, &to_spell_out);
        parse_unit(unit, &names, &dialect, &tokens, xmp);
    }
    if (!xmp && unit->directive_count && diagnostics->error_count == errors_before)
        outline_host_flow(unit, &tokens, name_of(&names, "_OPENMP")->macro != NULL);
    return unit;
}

Unit *c_parse(Arena *arena, Diagnostics *diagnostics, const CSource *source) {
    return parse_source(arena, diagnostics, source, NULL);
}

XmpOutline *c_outline_xmp(Arena *arena, Diagnostics *diagnostics, const CSource *source) {
    XmpOutline *outline = NULL;
    int errors_before = diagnostics->error_count;
    parse_source(arena, diagnostics, source, &outline);
    return diagnostics->error_count == errors_before ? outline : NULL;
}
