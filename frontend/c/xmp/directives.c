/* XcalableMP directives in C: it lends the grammar C's tokens and variables, and gives each directive its statement. */
#include "frontend/c/xmp/notebook.h"
#include "frontend/directives/xmp/xmp_grammar.h"

typedef struct Lender {
    Parser *p;
    Position tokens;
    XmpKind kind;
} Lender;

/* The indices of align and loop need no declaration. */
static void check_names(const Lender *lender, int first, int end) {
    Parser *p = lender->p;
    bool has_indices = lender->kind == XMP_ALIGN || lender->kind == XMP_LOOP;
    for (Position at = lender->tokens + first; at < lender->tokens + end; at++) {
        if (!names_something_in_scope(at))
            continue;
        const Binding *binding = (*at)->name->bindings[SPACE_ORDINARY];
        if (!binding && !has_indices && at[1]->kind != '(')
            diag_error(p->diagnostics, (*at)->loc, "'%s' is not declared", (*at)->name->text);
        if (binding && binding->symbol && map_get(&p->xmp->aligned, binding->symbol) &&
            (!has_indices || at[1]->kind == '['))
            diag_error(p->diagnostics, (*at)->loc, "'%s' is distributed, so a directive cannot compute with it",
                       (*at)->name->text);
    }
}

static const char *spell(void *language, int first, int end) {
    const Lender *lender = language;
    check_names(lender, first, end);
    return spell_tokens(lender->p, lender->tokens + first, lender->tokens + end);
}

static bool can_align_here(Parser *p, const Token *name, const Binding *binding, bool has_path) {
    int own_scope = binding->scope + (binding->symbol->storage == STORAGE_PARAMETER);
    if (has_path)
        diag_error(p->diagnostics, name->loc, "a member of a struct cannot be aligned");
    else if (own_scope != p->context.scope)
        diag_error(p->diagnostics, name->loc, "'align' must be in the same scope as the declaration of '%s'",
                   name->name->text);
    else if (binding->symbol->is_file_scope && p->context.function)
        diag_error(p->diagnostics, name->loc, "'%s' is external, so it must be declared and aligned at file scope",
                   name->name->text);
    else
        return true;
    return false;
}

static XmpVariable *find_variable(void *language, int first, int end) {
    const Lender *lender = language;
    Parser *p = lender->p;
    const Token *name = lender->tokens[first];
    const Binding *binding = name->name->bindings[SPACE_ORDINARY];
    bool has_path = end > first + 1;
    if (!binding || !binding->symbol || binding->symbol->kind != SYMBOL_VARIABLE) {
        if (lender->kind == XMP_ALIGN && has_path)
            diag_error(p->diagnostics, name->loc, "a member of a struct cannot be aligned");
        else
            diag_error(p->diagnostics, name->loc, "'%s' is not declared as a variable", name->name->text);
        return NULL;
    }
    check_names(lender, first + 1, end);
    Designator designator = read_designator(p, binding->symbol, lender->tokens + first, lender->tokens + end);
    if (designator.end != lender->tokens + end) {
        diag_error(p->diagnostics, (*designator.end)->loc, "'%s' has no such part that a directive can name",
                   name->name->text);
        return NULL;
    }
    if (lender->kind != XMP_ALIGN)
        return designator.variable;
    if (!can_align_here(p, name, binding, has_path))
        return NULL;
    map_put(p->arena, &p->xmp->aligned, binding->symbol, designator.variable);
    return designator.variable;
}

static XmpDirective *parse_pragma(Parser *p, const Token *token) {
    Lender lender = {.p = p};
    const DirectiveToken *tokens = directive_tokens(p, token, &lender.tokens);
    lender.kind = xmp_kind_from_word(tokens->text);
    XmpSource source = {tokens, &lender, spell, find_variable, .is_fortran = false};
    return xmp_parse(p->arena, p->diagnostics, &source);
}

static bool check_place(Parser *p, const Token *token, XmpKind kind, DirectivePlace place) {
    if (kind == XMP_LOCAL_ALIAS) {
        diag_error(p->diagnostics, token->loc,
                   "'local_alias' is for Fortran; in C an aligned array's name points to the local part");
        return false;
    }
    DirectiveNeeds needs = {.name = xmp_kind_name(kind),
                            .governs_statement = xmp_governs_statement(kind),
                            .may_be_at_file_scope = xmp_is_declarative(kind)};
    return directive_check_place(p, token, needs, place);
}

/* The writer replaces parts of loop headers, which it knows only by their bytes. */
static void need_exact_headers(Parser *p, Position first) {
    for (Position at = first; at < p->at; at++) {
        if ((*at)->kind != KEYWORD_FOR)
            continue;
        Position token = at + 1;
        for (int depth = 0; token < p->at && (depth || token == at + 1); depth += token_nesting_step(*token++))
            parser_need_exact_range(p, token, token + 1);
    }
}

static Node *parse_governed(Parser *p, XmpPlace *place) {
    Position first = p->at;
    p->xmp->place = place;
    Node *node = parse_following_statement(p);
    p->xmp->place = place->parent;
    set_statement(p, place, first)->node = node;
    XmpKind kind = place->directive->kind;
    if (kind == XMP_LOOP)
        need_exact_headers(p, first);
    if (kind != XMP_GMOVE && kind != XMP_ARRAY)
        return node;
    if (node->kind == NODE_OPAQUE)
        diag_error(p->diagnostics, node->loc, "%s", node->text);
    else if (node->kind != NODE_EXPRESSION_STATEMENT)
        diag_error(p->diagnostics, node->loc, "expected an assignment after '%s'", xmp_kind_name(kind));
    else if (read_assignment(p, place, first))
        return node;
    p->xmp->sections.count = 0;
    return node;
}

Node *xmp_parse_directive(Parser *p, DirectivePlace where) {
    Position first = p->at;
    const Token *token = advance(p);
    XmpDirective *directive = parse_pragma(p, token);
    if (!directive || !check_place(p, token, directive->kind, where))
        return NULL;
    XmpPlace *place = add_place(p, directive, token);
    NodeList statements = {0};
    if (xmp_governs_statement(directive->kind))
        LIST_PUSH(p->arena, statements, parse_governed(p, place));
    return parser_finish(p, parser_list_node(p, NODE_BLOCK, token->loc, statements), first);
}
