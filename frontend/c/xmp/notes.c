#include "frontend/c/xmp/notebook.h"

static const char *word_text(Arena *arena, const Token *token) {
    if (!token->pragma)
        return token->name ? token->name->text : arena_copy(arena, token->text, (size_t)token->length);
    Buffer line = buffer_new(arena);
    buffer_puts(&line, "\n#pragma ");
    token_write_all(&line, token->pragma->written.items, token->pragma->written.count);
    buffer_putc(&line, '\n');
    return line.bytes;
}

static CPhrase words_of(Arena *arena, const Token *tokens, int count) {
    CWord *row = arena_alloc(arena, (size_t)(count + 2) * sizeof(CWord)), *words = row + 1;
    row->text = words[count].text = "";
    for (int i = 0; i < count; i++)
        words[i] = (CWord){.text = word_text(arena, &tokens[i]),
                           .loc = tokens[i].loc,
                           .span = {tokens[i].begin, tokens[i].end},
                           .follows_space = i && (tokens[i].pragma || tokens[i - 1].pragma ||
                                                  token_wants_space(&tokens[i - 1], &tokens[i])),
                           .is_name = tokens[i].name};
    return (CPhrase){words, words + count};
}

XmpNotes *xmp_notes_new(Unit *unit, const TokenList *tokens) {
    XmpNotes *notes = ARENA_NEW(unit->arena, XmpNotes);
    *notes = (XmpNotes){.outline = ARENA_NEW(unit->arena, XmpOutline),
                        .own = ARENA_NEW(unit->arena, COutline),
                        .tokens = tokens->items,
                        .token_count = tokens->count - 1};
    *notes->outline = (XmpOutline){.unit = unit, .source = notes->own};
    notes->own->words = words_of(unit->arena, notes->tokens, notes->token_count);
    return notes;
}

CWord *word_of(const Parser *p, const Token *token) {
    return p->xmp->own->words.first + (token - p->xmp->tokens);
}

static XmpScope *current_scope(Parser *p) {
    XmpNotes *notes = p->xmp;
    while (notes->scopes.count <= p->context.scope) {
        XmpScope *scope = ARENA_NEW(p->arena, XmpScope);
        scope->parent = notes->scopes.count ? notes->scopes.items[notes->scopes.count - 1] : NULL;
        LIST_PUSH(p->arena, notes->scopes, scope);
    }
    return notes->scopes.items[p->context.scope];
}

void xmp_note_end_of_scope(Parser *p) {
    if (p->xmp && p->xmp->scopes.count > p->context.scope)
        p->xmp->scopes.count = p->context.scope;
}

XmpPlace *add_place(Parser *p, XmpDirective *directive, const Token *first) {
    XmpPlace *place = ARENA_NEW(p->arena, XmpPlace);
    XmpSpan text = {first->begin, first->pragma ? first->end : first->begin};
    *place = (XmpPlace){
        .directive = directive, .scope = current_scope(p), .parent = p->xmp->place, .text = text, .whole = text};
    LIST_PUSH(p->arena, p->xmp->outline->places, place);
    return place;
}

CStatement *set_statement(Parser *p, XmpPlace *place, Position first) {
    parser_need_exact_range(p, first, p->at);
    place->statement = (XmpSpan){(*first)->begin, p->at[-1]->end};
    place->whole.end = place->statement.end;
    CStatement *statement = place->source = ARENA_NEW(p->arena, CStatement);
    statement->words = (CPhrase){word_of(p, *first), word_of(p, p->at[-1]) + 1};
    return statement;
}

void xmp_note_declaration(Parser *p, Symbol *symbol, const Token *name) {
    if (p->xmp && name->name && symbol->kind == SYMBOL_VARIABLE)
        LIST_PUSH(p->arena, p->xmp->declarations, ((Mention){.symbol = symbol, .token = name}));
}

void xmp_note_use(Parser *p, Symbol *symbol) {
    if (p->xmp && symbol->kind == SYMBOL_VARIABLE)
        LIST_PUSH(p->arena, p->xmp->uses,
                  ((Mention){symbol, p->at[-1], p->at - 1, p->xmp->place, NULL, p->context.in_directive}));
}

void xmp_note_section(Parser *p) {
    if (p->xmp && !p->context.in_directive)
        LIST_PUSH(p->arena, p->xmp->sections, p->at[-1]);
}

void xmp_note_openacc(Parser *p, const Token *directive, const Node *node) {
    /* A routine directive names no data, and is withdrawn at the end of the file if it has no function. */
    if (!p->xmp || node->directive->kind == DIRECTIVE_ROUTINE)
        return;
    COpenAcc *noted = ARENA_NEW(p->arena, COpenAcc);
    *noted = (COpenAcc){node, words_of(p->arena, directive->pragma->expanded.items, directive->pragma->expanded.count)};
    LIST_PUSH(p->arena, p->xmp->openacc, ((NotedOpenAcc){directive, noted}));
    LIST_PUSH(p->arena, p->xmp->own->openacc, noted);
}

static bool is_at_cosubscript(Position at) {
    return at[0]->kind == ':' && at[1]->kind == '[' && at[2]->kind != '[';
}

static void refuse_coarray(Parser *p, Position stopped) {
    bool is_first_token = *stopped == p->xmp->tokens;
    if (is_at_cosubscript(stopped) || (!is_first_token && (*stopped)->kind == '[' && is_at_cosubscript(stopped - 1)))
        diag_error(p->diagnostics, (*stopped)->loc, "coarrays are not supported");
}

bool names_something_in_scope(Position at) {
    if ((*at)->kind != TOKEN_IDENTIFIER)
        return false;
    int previous = at[-1]->kind;
    return previous != '.' && previous != TOKEN_ARROW && previous != KEYWORD_STRUCT && previous != KEYWORD_UNION &&
           previous != KEYWORD_ENUM;
}

void xmp_note_skipped(Parser *p, Position stopped, const Failure *failure) {
    if (!p->xmp || (*stopped)->is_system)
        return;
    if (failure)
        refuse_coarray(p, stopped);
    for (Position at = stopped + (*stopped == p->xmp->tokens); at < p->at; at++) {
        const Binding *binding = names_something_in_scope(at) ? (*at)->name->bindings[SPACE_ORDINARY] : NULL;
        if (binding && binding->symbol)
            LIST_PUSH(p->arena, p->xmp->uses,
                      ((Mention){binding->symbol, *at, at, p->xmp->place, failure, p->context.in_directive}));
    }
}

Node *xmp_parse_descriptor(Parser *p) {
    if (!p->xmp || p->context.in_directive || !token_is(peek(p), "xmp_desc_of") || peek_kind(p, 1) != '(')
        return NULL;
    Position first = p->at;
    Location loc = advance(p)->loc;
    if (peek_kind(p, 1) != TOKEN_IDENTIFIER || peek_kind(p, 2) != ')') {
        parser_skip_brackets(p);
        diag_error(p->diagnostics, loc, "'xmp_desc_of' takes the name of nodes, a template or an aligned array");
    } else {
        p->at += 3;
        const Binding *binding = first[2]->name->bindings[SPACE_ORDINARY];
        CDescriptor descriptor = {{word_of(p, *first), word_of(p, p->at[-1]) + 1}, current_scope(p), NULL};
        descriptor.variable = binding && binding->symbol ? variable_of(p, binding->symbol) : NULL;
        LIST_PUSH(p->arena, p->xmp->own->descriptors, descriptor);
    }
    return parser_unsupported(p, loc, type_pointer(p->arena, type_basic(BASIC_VOID)), "'xmp_desc_of'");
}
