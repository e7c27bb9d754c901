/* Finds the end of a statement or declaration that was not understood. */
#include "frontend/c/syntax/syntax.h"
#include "frontend/c/xmp/notes.h"

/* Whether the statement that ended at the previous token is part of a longer one. */
static bool statement_goes_on(const Parser *p, int *open_do_loops) {
    if (peek_kind(p, 0) == KEYWORD_WHILE && *open_do_loops) {
        --*open_do_loops;
        return true;
    }
    return peek_kind(p, 0) == KEYWORD_ELSE;
}

/* Whether the braces that start at the current token hold statements. */
static bool opens_block(const Parser *p, Position first) {
    if (p->at == first)
        return true;
    int previous = p->at[-1]->kind;
    return previous == ')' || previous == ':' || previous == KEYWORD_ELSE || previous == KEYWORD_DO ||
           previous == TOKEN_DIRECTIVE;
}

/* Only braces and the header of a `for` are trusted to be balanced. */
static void skip_statement(Parser *p, Position first) {
    int braces = 0, header_parentheses = 0, open_do_loops = 0;
    bool is_block = false, has_initializer = false;
    while (peek_kind(p, 0) != TOKEN_END && (braces || peek_kind(p, 0) != '}' || p->at == first)) {
        if (!braces && peek_kind(p, 0) == '{') {
            is_block = opens_block(p, first) && !has_initializer;
            header_parentheses = is_block ? 0 : header_parentheses;
        }
        bool follows_for = p->at > first && p->at[-1]->kind == KEYWORD_FOR;
        int kind = advance(p)->kind;
        braces += (kind == '{') - (kind == '}' && braces);
        if (braces)
            continue;
        if (header_parentheses || follows_for)
            header_parentheses += (kind == '(') - (kind == ')');
        open_do_loops += kind == KEYWORD_DO;
        has_initializer = kind == '=' || (has_initializer && kind != ')' && kind != ';');
        bool ends = kind == '}' ? is_block || p->at == first + 1 : kind == ';' && header_parentheses <= 0;
        if (ends && !statement_goes_on(p, &open_do_loops))
            return;
    }
}

Node *parser_recover(Parser *p, Position first) {
    Position stopped = p->at;
    p->at = first;
    skip_statement(p, first);
    /* Going back over what was already parsed would take quadratic time. */
    if (p->at < stopped)
        p->at = stopped;
    Failure *failure = ARENA_NEW(p->arena, Failure);
    *failure = p->failure;
    for (Position at = first; at < p->at; at++) {
        if ((*at)->kind == TOKEN_DIRECTIVE)
            directive_obstructed(p, *at, failure);
        else if ((*at)->kind == TOKEN_IDENTIFIER && at >= stopped)
            map_put(p->arena, &p->skipped_names, (*at)->name, failure);
    }
    xmp_note_skipped(p, stopped, failure);
    Node *node = parser_opaque(p, failure->loc, "%s", failure->message);
    node->type = NULL;
    return parser_finish(p, node, first);
}
