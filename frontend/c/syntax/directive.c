/* OpenACC directives in C: it lends the grammar C's tokens and expressions, puts each directive in its place in the
 * tree, and sees to it that none goes missing without a message. */
#include "frontend/c/semantics/literal.h"
#include "frontend/c/syntax/syntax.h"
#include "frontend/c/xmp/notes.h"
#include "frontend/directives/grammar.h"

typedef struct Fate {
    const Node *node;
    bool is_settled;         /* It got an error of its own, or it is XcalableMP's and was read. */
    const Failure *obstacle; /* The innermost failure around it, or NULL. */
} Fate;

static Fate *fate_of(Parser *p, const Token *directive) {
    Fate *fate = map_get(&p->fates, directive);
    if (!fate) {
        fate = ARENA_NEW(p->arena, Fate);
        map_put(p->arena, &p->fates, directive, fate);
    }
    return fate;
}

typedef struct OperandReader {
    Parser *p;
    Position tokens;
    bool allows_sections;
    Node *result;
} OperandReader;

static bool find_opaque(const Node *node, void *state) {
    const Node **found = state;
    if (!*found && node->kind == NODE_OPAQUE)
        *found = node;
    return !*found;
}

static void parse_operand(Parser *p, void *state) {
    OperandReader *reader = state;
    p->context.in_directive = true;
    p->context.allows_sections = reader->allows_sections;
    reader->result = parse_assignment(p);
    p->context.in_directive = p->context.allows_sections = false;
}

static Node *read_operand(OperandReader *reader, int *position, bool allows_sections) {
    Parser *p = reader->p;
    Position resume = p->at;
    p->at = reader->tokens + *position;
    reader->allows_sections = allows_sections;
    bool is_parsed = parser_try(p, parse_operand, reader);
    *position = (int)(p->at - reader->tokens);
    p->at = resume;
    if (!is_parsed) {
        diag_error(p->diagnostics, p->failure.loc, "%s", p->failure.message);
        return NULL;
    }
    const Node *opaque = NULL;
    node_walk(reader->result, find_opaque, &opaque);
    if (opaque)
        diag_error(p->diagnostics, opaque->loc, "%s", opaque->text);
    return opaque ? NULL : reader->result;
}

static Node *read_expression(void *reader, int *position) {
    return read_operand(reader, position, false);
}

static Node *read_reference(void *reader, int *position) {
    return read_operand(reader, position, true);
}

static DirectiveToken grammar_token(Arena *arena, const Token *token) {
    if (token->kind == TOKEN_END)
        return (DirectiveToken){DIRECTIVE_TOKEN_END, "", token->loc};
    if (token->kind == TOKEN_STRING)
        return (DirectiveToken){DIRECTIVE_TOKEN_STRING, literal_text(arena, token), token->loc};
    return (DirectiveToken){token->name ? DIRECTIVE_TOKEN_WORD : DIRECTIVE_TOKEN_OTHER,
                            arena_copy(arena, token->text, (size_t)token->length), token->loc};
}

/* The tokens after `acc`. They all get the range of the whole pragma, which is exact for none of their nodes. */
static Position prepare_tokens(Parser *p, const Token *token) {
    const Pragma *pragma = token->pragma;
    const Token *last = &pragma->written.items[pragma->written.count - 1];
    Token *end = ARENA_NEW(p->arena, Token);
    end->loc = last->loc;
    end->loc.column += last->loc.column == token->loc.column ? 0 : last->length;
    for (int i = 0; i < pragma->expanded.count; i++) {
        Token *inner = &pragma->expanded.items[i];
        inner->begin = token->begin;
        inner->end = token->end;
        inner->joins_previous = true;
    }
    return parser_prepare(p->arena, pragma->expanded.items, pragma->expanded.count, end);
}

/* No code uses the array on account of the clause, so only its name stays. */
static void name_reflected_array(Parser *p, Operand *operand) {
    const Node *array = operand->expression;
    if (array->kind != NODE_SECTION && array->type->kind != TYPE_ARRAY && array->type->kind != TYPE_POINTER)
        diag_error(p->diagnostics, operand->loc, "'%s' in 'reflect' is not an array", array->spelling);
    operand->word = array->spelling;
    operand->expression = NULL;
}

const DirectiveToken *directive_tokens(Parser *p, const Token *token, Position *row) {
    *row = prepare_tokens(p, token);
    int count = 0;
    while ((*row)[count]->kind != TOKEN_END)
        count++;
    DirectiveToken *tokens = arena_alloc(p->arena, (size_t)(count + 1) * sizeof(DirectiveToken));
    for (int i = 0; i <= count; i++)
        tokens[i] = grammar_token(p->arena, (*row)[i]);
    return tokens;
}

static Directive *parse_pragma(Parser *p, const Token *token) {
    OperandReader reader = {.p = p};
    const DirectiveToken *tokens = directive_tokens(p, token, &reader.tokens);
    DirectiveSource source = {tokens, &reader, read_expression, read_reference, .is_fortran = false};
    Directive *directive = grammar_parse(p->arena, p->diagnostics, &source);
    if (directive)
        LIST_FOR (clause, directive->clauses)
            LIST_FOR (operand, clause->operands)
                if (clause->kind == CLAUSE_REFLECT)
                    name_reflected_array(p, operand);
    return directive;
}

bool directive_check_place(Parser *p, const Token *token, DirectiveNeeds needs, DirectivePlace place) {
    const char *name = needs.name;
    bool governs = needs.governs_statement;
    if (place == PLACE_FILE && !needs.may_be_at_file_scope)
        diag_error(p->diagnostics, token->loc, "'%s' must be inside a function", name);
    else if (place == PLACE_BODY && !governs && !needs.may_be_body)
        diag_error(p->diagnostics, token->loc,
                   "'%s' is not a statement, so it cannot be the body of another; put it in braces", name);
    else if (governs && (peek_kind(p, 0) == '}' || peek_kind(p, 0) == TOKEN_END))
        diag_error(p->diagnostics, token->loc, "expected a statement after '%s'", name);
    else if (governs && at_declaration(p))
        diag_error(p->diagnostics, token->loc, "expected a statement after '%s', not a declaration", name);
    else
        return true;
    return false;
}

static bool check_place(Parser *p, const Token *token, DirectiveKind kind, DirectivePlace place) {
    DirectiveNeeds needs = {.name = directive_name(kind),
                            .governs_statement = directive_governs_statement(kind),
                            .may_be_at_file_scope = kind == DIRECTIVE_DECLARE || kind == DIRECTIVE_ROUTINE,
                            .may_be_body = kind == DIRECTIVE_CACHE};
    return directive_check_place(p, token, needs, place);
}

Node *parse_following_statement(Parser *p) {
    parser_descend(p);
    Node *statement = parse_statement(p);
    parser_ascend(p);
    return statement;
}

/* Programs put `cache` between the header of a loop and its body. It leaves no host code, so no braces are needed. */
static Node *join_to_body(Parser *p, Node *cache, Position first) {
    Node *statements[] = {cache, parse_following_statement(p)};
    return parser_finish(p, parser_list_node(p, NODE_BLOCK, cache->loc, (NodeList){statements, 2, 2}), first);
}

Node *parse_directive(Parser *p, DirectivePlace place) {
    Position first = p->at;
    Token *token = peek(p);
    p->directives_seen++;
    if (token->is_expanded)
        map_put(p->arena, &p->to_spell_out, token, token);
    if (token_is(token->pragma->written.items, "xmp")) {
        fate_of(p, token)->is_settled = true;
        return xmp_parse_directive(p, place);
    }
    advance(p);
    Directive *directive = parse_pragma(p, token);
    Fate *fate = fate_of(p, token);
    fate->is_settled = !directive || !check_place(p, token, directive->kind, place);
    if (fate->is_settled)
        return NULL;
    directive->text_end = token->end;
    Node *statement = NULL;
    if (directive_governs_statement(directive->kind)) {
        statement = parse_following_statement(p);
        parser_need_exact_range(p, first + 1, p->at);
    }
    Node *node = parser_finish(p, parser_node(p, NODE_DIRECTIVE, token->loc, NULL, statement), first);
    node->directive = directive;
    fate->node = node;
    xmp_note_openacc(p, token, node);
    if (directive->kind == DIRECTIVE_ROUTINE)
        remember_routine(p, node);
    return directive->kind == DIRECTIVE_CACHE && place == PLACE_BODY ? join_to_body(p, node, first) : node;
}

void directive_obstructed(Parser *p, const Token *directive, const Failure *failure) {
    Fate *fate = fate_of(p, directive);
    if (!fate->obstacle)
        fate->obstacle = failure;
}

static void report_lost(Parser *p, const Token *directive, const Failure *obstacle) {
    if (!obstacle) {
        diag_error(p->diagnostics, directive->loc, "a directive cannot stand in this kind of expression");
        return;
    }
    diag_error(p->diagnostics, obstacle->loc, "%s", obstacle->message);
    if (obstacle->loc.file != directive->loc.file || obstacle->loc.line != directive->loc.line)
        diag_note(p->diagnostics, directive->loc, "that keeps this directive from being translated");
}

/* resolve_routine_names has reported it. */
static bool is_withdrawn(const Node *node) {
    return node->kind == NODE_OPAQUE && !node->directive;
}

void report_lost_directives(Parser *p, Position first, const Map *placed) {
    for (Position at = first; (*at)->kind != TOKEN_END; at++) {
        const Fate *fate = (*at)->kind == TOKEN_DIRECTIVE ? fate_of(p, *at) : NULL;
        if (fate && !fate->is_settled && !(fate->node && (map_get(placed, fate->node) || is_withdrawn(fate->node))))
            report_lost(p, *at, fate->obstacle);
    }
}
