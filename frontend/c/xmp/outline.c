/* Draws the outline from the notes, once it is known which arrays are aligned and where each construct ends. */
#include "frontend/c/xmp/notebook.h"

static void collect_declarations(Parser *p) {
    LIST_FOR (mention, p->xmp->declarations) {
        XmpVariable *variable = map_get(&p->xmp->aligned, mention.symbol);
        if (!variable)
            continue;
        LIST_PUSH(p->arena, ((CDeclaration *)variable->declaration)->names, word_of(p, mention.token));
        if (variable->storage != XMP_DECLARED)
            continue;
        variable->has_initializer = mention.symbol->definition;
        if (!mention.symbol->is_defined) {
            variable->storage = XMP_PASSED;
            variable->is_constant = false;
        }
    }
}

/* A use in a directive that was refused has no word. */
static void add_reference(Parser *p, const Mention *use, XmpVariable *variable) {
    CReference reference = {variable, use->is_in_directive ? NULL : word_of(p, use->token), use->place, NULL};
    LIST_FOR (noted, p->xmp->openacc) {
        const TokenList *tokens = &noted.token->pragma->expanded;
        if (!reference.name && use->token >= tokens->items && use->token < tokens->items + tokens->count) {
            reference.name = noted.directive->words.first + (use->token - tokens->items);
            reference.openacc = noted.directive;
        }
    }
    if (reference.name)
        LIST_PUSH(p->arena, p->xmp->own->references, reference);
}

static void collect_references(Parser *p) {
    Map seen = {0}; /* The parser reads some tokens twice. */
    LIST_FOR (use, p->xmp->uses) {
        XmpVariable *variable = map_get(&p->xmp->aligned, use.symbol);
        if (!variable || map_get(&seen, use.token))
            continue;
        map_put(p->arena, &seen, use.token, &seen);
        if (use.obstacle) {
            diag_error(p->diagnostics, use.obstacle->loc, "%s", use.obstacle->message);
            diag_note(p->diagnostics, use.token->loc, "that keeps this use of '%s' from being translated",
                      variable->name);
        } else {
            add_reference(p, &use, variable);
        }
    }
}

static const Node *openacc_node(const XmpNotes *notes, const Token *token) {
    LIST_FOR (noted, notes->openacc)
        if (noted.token == token)
            return noted.directive->node;
    return NULL;
}

/* Whether a pragma needs the loop to follow it at once. */
static bool belongs_to_loop(const XmpNotes *notes, const Token *token) {
    const Node *openacc = openacc_node(notes, token);
    if (openacc)
        return directive_is_loop(openacc->directive->kind) || directive_is_compute(openacc->directive->kind);
    static const char *const words[] = {"for", "simd", "loop", "taskloop", "ivdep", "unroll"};
    for (int i = 0; token->kind == TOKEN_PRAGMA && i < token->pragma->written.count; i++)
        for (int word = 0; word < COUNT_OF(words); word++)
            if (token_is(&token->pragma->written.items[i], words[word]))
                return true;
    return false;
}

static void take_in_loop_pragmas(const XmpNotes *notes, XmpPlace *place) {
    const CStatement *statement = place->source;
    const Token *first = notes->tokens + (statement->words.first - notes->own->words.first), *token = first;
    while (token->begin > place->text.begin)
        token--;
    place->has_parallel_loops = token + 1 < first || first->pragma;
    for (token--; token >= notes->tokens && belongs_to_loop(notes, token); token--) {
        place->whole.begin = token->begin;
        place->has_parallel_loops = true;
    }
    while (++token < first || token->pragma) {
        const Node *openacc = openacc_node(notes, token);
        place->has_compute_construct |= openacc && directive_is_compute(openacc->directive->kind);
    }
}

static void find_region(const XmpNotes *notes, XmpPlace *place) {
    LIST_FOR (noted, notes->openacc) {
        const Node *node = noted.directive->node;
        if (!directive_is_compute(node->directive->kind) || node->begin >= place->whole.begin ||
            node->end < place->whole.end)
            continue;
        place->is_in_compute_region = place->has_parallel_loops = true;
        place->whole = (XmpSpan){node->begin, node->end};
        if (place->source)
            ((CStatement *)place->source)->region = node;
    }
}

XmpOutline *xmp_draw_outline(Parser *p) {
    XmpNotes *notes = p->xmp;
    collect_declarations(p);
    collect_references(p);
    LIST_FOR (colon, notes->sections)
        diag_error(p->diagnostics, colon->loc, "an array section can stand only in an assignment statement");
    LIST_FOR (place, notes->outline->places) {
        if (xmp_governs_statement(place->directive->kind) && !place->source)
            diag_error(p->diagnostics, place->directive->loc, "expected a statement after '%s'",
                       xmp_kind_name(place->directive->kind));
        else if (place->directive->kind == XMP_LOOP)
            take_in_loop_pragmas(notes, place);
        find_region(notes, place);
    }
    return notes->outline;
}
