/* A directive's line as tokens for the shared grammar, and the expressions among them. */
#include "frontend/directives/xmp/xmp_grammar.h"
#include "frontend/fortran/syntax/statements/statement.h"

#include <string.h>

enum { LONGEST_JOINED_WORDS = 64 };

typedef struct FTokens {
    Scanner scanner;
    Diagnostics *diagnostics;
    LIST(DirectiveToken) tokens;
    LIST(int) starts; /* Of each token in the line. */
} FTokens;

static void add_token(FTokens *source, Scanner *s, DirectiveTokenKind kind, int length) {
    LIST_PUSH(s->arena, source->starts, s->at);
    DirectiveToken token = {.kind = kind, .loc = scan_loc(s)};
    token.text = kind == DIRECTIVE_TOKEN_STRING ? scan_string(s).bytes : scan_take(s, length);
    LIST_PUSH(s->arena, source->tokens, token);
}

static bool is_keyword(const char *text, int length) {
    char word[LONGEST_JOINED_WORDS + 1] = {0};
    memcpy(word, text, (size_t)length);
    return grammar_is_keyword(word) || strcmp(word, "end") == 0 || strcmp(word, "region") == 0;
}

/* Blanks between keywords are optional. A word that is not all keywords is left whole, for the grammar to report. */
static void add_keywords(FTokens *source, Scanner *s, int length) {
    /* The length of the first keyword, where all from this index on is keywords. */
    int first_length[LONGEST_JOINED_WORDS + 1] = {0};
    if (length <= LONGEST_JOINED_WORDS && !is_keyword(scan_rest(s), length))
        for (int start = length - 1; start >= 0; start--)
            for (int end = length; end > start && !first_length[start]; end--)
                if ((end == length || first_length[end]) && is_keyword(scan_rest(s) + start, end - start))
                    first_length[start] = end - start;
    if (!first_length[0])
        first_length[0] = length;
    for (int start = 0; start < length; start += first_length[start])
        add_token(source, s, DIRECTIVE_TOKEN_WORD, first_length[start]);
}

static void tokenize(FTokens *source, Scanner *s) {
    for (int depth = 0; scan_peek(s);) {
        const char *rest = scan_rest(s);
        int name = span_name(rest), other = span_dotted_word(rest) + span_digits(rest);
        depth += (*rest == '(') - (*rest == ')');
        if (name && !depth && s->line->sentinel == SENTINEL_ACC)
            add_keywords(source, s, name);
        else if (s->at == 0 && scan_at(s, "end") && s->line->sentinel == SENTINEL_XMP)
            add_token(source, s, DIRECTIVE_TOKEN_WORD, strlen("end"));
        else if (name)
            add_token(source, s, DIRECTIVE_TOKEN_WORD, name);
        else
            add_token(source, s, span_quoted(rest) ? DIRECTIVE_TOKEN_STRING : DIRECTIVE_TOKEN_OTHER, other ? other : 1);
    }
    add_token(source, s, DIRECTIVE_TOKEN_END, 0);
}

static bool is_word(const DirectiveToken *token, const char *word) {
    return token->kind == DIRECTIVE_TOKEN_WORD && strcmp(token->text, word) == 0;
}

/* PGI's compilers had `region` for kernels and `do` for loop, and programs still say so. */
static void respell_name(DirectiveToken *name) {
    if (is_word(name, "region"))
        name->text = directive_name(DIRECTIVE_KERNELS);
    DirectiveToken *last = name + (name->kind == DIRECTIVE_TOKEN_WORD && is_word(name + 1, "do"));
    if (is_word(last, "do"))
        last->text = directive_name(DIRECTIVE_LOOP);
}

const char *name_of_directive(const FStmt *node) {
    const FDirective *directive = node->directive;
    if (directive->xmp_kind != XMP_KIND_COUNT)
        return xmp_kind_name(directive->xmp_kind);
    return directive->kind == DIRECTIVE_KIND_COUNT ? "" : directive_name(directive->kind);
}

bool directive_has_end(const FDirective *directive) {
    if (directive->kind != DIRECTIVE_KIND_COUNT)
        return directive_governs_statement(directive->kind);
    return directive->xmp_kind == XMP_TASK || directive->xmp_kind == XMP_TASKS;
}

static void check_end_directive(Diagnostics *diagnostics, const FStmt *node, const DirectiveToken *rest) {
    if (!*name_of_directive(node))
        return;
    if (!directive_has_end(node->directive))
        diag_error(diagnostics, node->directive->tokens->loc, "'%s' has no end directive", name_of_directive(node));
    else if (rest->kind != DIRECTIVE_TOKEN_END)
        diag_error(diagnostics, rest->loc, "expected the end of the directive before '%s'", rest->text);
}

static XmpKind read_xmp_name(FTokens *source, int *position) {
    const DirectiveToken *name = &source->tokens.items[*position];
    XmpKind kind = name->kind == DIRECTIVE_TOKEN_WORD ? xmp_kind_from_word(name->text) : XMP_KIND_COUNT;
    if (kind != XMP_KIND_COUNT)
        ++*position;
    else /* The grammar says what is wrong with the name, and gets no further. */
        xmp_parse(source->scanner.arena, source->diagnostics, &(XmpSource){.tokens = name, .is_fortran = true});
    return kind;
}

static bool is_executable(const FDirective *directive) {
    if (directive->xmp_kind != XMP_KIND_COUNT)
        return !xmp_is_declarative(directive->xmp_kind);
    return directive->kind != DIRECTIVE_DECLARE && directive->kind != DIRECTIVE_ROUTINE &&
           directive->kind != DIRECTIVE_KIND_COUNT;
}

Statement scan_directive(Scanner *s, Diagnostics *diagnostics) {
    const LogicalLine *line = s->line;
    FTokens *source = ARENA_NEW(s->arena, FTokens);
    *source = (FTokens){.scanner = *s, .diagnostics = diagnostics};
    tokenize(source, s);
    if (s->fault)
        diag_error(diagnostics, s->fault_loc, "%s", s->fault);
    DirectiveToken *tokens = source->tokens.items;
    bool is_end = is_word(tokens, "end");

    int position = is_end;
    FDirective *directive = ARENA_NEW(s->arena, FDirective);
    *directive = (FDirective){DIRECTIVE_KIND_COUNT, XMP_KIND_COUNT, tokens, source, .text_end = line->end};
    if (line->sentinel == SENTINEL_XMP) {
        directive->xmp_kind = read_xmp_name(source, &position);
    } else {
        respell_name(tokens + is_end);
        directive->kind = grammar_read_name(s->arena, diagnostics, tokens, &position);
    }
    FStmt *node = ARENA_NEW(s->arena, FStmt);
    *node =
        (FStmt){.kind = FS_DIRECTIVE, .loc = line->loc, .begin = line->begin, .end = line->end, .directive = directive};
    if (is_end)
        check_end_directive(diagnostics, node, tokens + position);
    return (Statement){.line = line,
                       .role = is_end ? ROLE_END_DIRECTIVE : ROLE_DIRECTIVE,
                       .part = is_executable(directive) ? PART_EXECUTION : PART_ANY,
                       .node = node};
}

int fortran_token_start(const FDirective *directive, int position) {
    return directive->source->starts.items[position];
}

static FExpr *scan_operand(Scanner *s) {
    int start = s->at;
    if (!scan_accept(s, "/"))
        return scan_expression(s);
    const char *block = scan_expect_name(s);
    scan_expect(s, "/");
    return scan_finish_expression(s, start, (FExpr){.kind = FX_COMMON_BLOCK, .text = block});
}

FExpr *fortran_parse_operand(const FDirective *directive, int *position) {
    const FTokens *source = directive->source;
    Scanner s = source->scanner;
    int start = s.at = source->starts.items[*position];
    FExpr *operand = scan_operand(&s);
    if (s.fault) {
        diag_error(source->diagnostics, s.fault_loc, "%s", s.fault);
        return NULL;
    }
    operand->spelling = scan_text_from(&s, start);
    while (source->starts.items[*position] < s.at)
        ++*position;
    return operand;
}
