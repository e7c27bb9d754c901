#include "frontend/c/preprocessor/preprocess.h"

#include "frontend/c/preprocessor/lexer.h"
#include "frontend/c/preprocessor/pragma.h"
#include "frontend/c/preprocessor/relocate.h"
#include "frontend/c/semantics/literal.h"

#include <stdlib.h>
#include <string.h>

/* Clang's operators for #if. Headers ask whether they exist, and -dM does not list them. */
static const char clang_operators[] = "#define __has_attribute(x) 0\n"
                                      "#define __has_builtin(x) 0\n"
                                      "#define __has_c_attribute(x) 0\n"
                                      "#define __has_declspec_attribute(x) 0\n"
                                      "#define __has_extension(x) 0\n"
                                      "#define __has_feature(x) 0\n"
                                      "#define __has_include(x) 0\n"
                                      "#define __has_include_next(x) 0\n"
                                      "#define __has_warning(x) 0\n"
                                      "#define __is_identifier(x) 0\n"
                                      "#define __is_target_arch(x) 0\n"
                                      "#define __is_target_environment(x) 0\n"
                                      "#define __is_target_os(x) 0\n"
                                      "#define __is_target_vendor(x) 0\n"
                                      "#define __building_module(x) 0\n";

typedef enum Branch { BRANCH_TAKEN, BRANCH_SOUGHT, BRANCH_PAST } Branch;

typedef struct Preprocessor {
    Arena *arena;
    bool is_clang;
    Lexer lexer;
    MacroState macros;
    PragmaState pragmas;
    Map source_files;
    LIST(Branch) conditionals;
    TokenList line; /* The tokens after the # of the current line. */
} Preprocessor;

static bool is_skipping(const Preprocessor *pp) {
    return pp->conditionals.count && pp->conditionals.items[pp->conditionals.count - 1] != BRANCH_TAKEN;
}

/* Clang has replaced every #if and #elif expression by 0 or 1. */
static bool condition_holds(const TokenList *line) {
    if (line->count < 2)
        return false;
    const Token *word = &line->items[0], *operand = &line->items[1];
    bool is_defined = operand->name && operand->name->macro;
    if (token_is(word, "ifdef") || token_is(word, "elifdef"))
        return is_defined;
    if (token_is(word, "ifndef") || token_is(word, "elifndef"))
        return !is_defined;
    return !token_is(operand, "0");
}

/* Returns whether the line is a conditional one. */
static bool apply_conditional(Preprocessor *pp) {
    const Token *word = &pp->line.items[0];
    if (token_is(word, "if") || token_is(word, "ifdef") || token_is(word, "ifndef")) {
        Branch branch = condition_holds(&pp->line) ? BRANCH_TAKEN : BRANCH_SOUGHT;
        LIST_PUSH(pp->arena, pp->conditionals, is_skipping(pp) ? BRANCH_PAST : branch);
        return true;
    }
    if (!pp->conditionals.count)
        return false;
    Branch *branch = &pp->conditionals.items[pp->conditionals.count - 1];
    if (token_is(word, "endif")) {
        pp->conditionals.count--;
        return true;
    }
    bool is_else = token_is(word, "else");
    if (!is_else && !token_is(word, "elif") && !token_is(word, "elifdef") && !token_is(word, "elifndef"))
        return false;
    if (*branch != BRANCH_SOUGHT)
        *branch = BRANCH_PAST;
    else if (is_else || condition_holds(&pp->line))
        *branch = BRANCH_TAKEN;
    return true;
}

/* `number ["file" [flags]]`. Only a line marker has flags, and only it can leave a system header. */
static void set_line(Preprocessor *pp, TokenSpan operands, bool is_marker) {
    if (!operands.count || operands.tokens[0].kind != TOKEN_NUMBER)
        return;
    pp->lexer.line = (int)(strtol(operands.tokens[0].text, NULL, 10) & 0x3fffffff) - 1;
    if (operands.count < 2 || operands.tokens[1].kind != TOKEN_STRING)
        return;
    pp->lexer.file = name_of(pp->macros.names, literal_text(pp->arena, &operands.tokens[1]))->text;
    pp->lexer.is_system &= !is_marker;
    for (int i = 2; i < operands.count; i++) {
        pp->macros.include_level += token_is(&operands.tokens[i], "1") - token_is(&operands.tokens[i], "2");
        pp->lexer.is_system |= token_is(&operands.tokens[i], "3");
    }
}

static Token pragma_line(Preprocessor *pp, Token hash, TokenSpan operands) {
    hash.kind = TOKEN_PRAGMA;
    hash.end = lexer_offset(&pp->lexer);
    hash.pragma = ARENA_NEW(pp->arena, Pragma);
    for (int i = 0; i < operands.count; i++)
        LIST_PUSH(pp->arena, hash.pragma->written, operands.tokens[i]);
    if (!pp->is_clang && operands.count && (token_is(operands.tokens, "acc") || token_is(operands.tokens, "xmp")))
        relocate_pragma(pp->macros.names, &pp->source_files, &hash);
    return hash;
}

/* Acts on the line that `*token` starts. Returns true if it is a pragma, which `*token` then holds. */
static bool apply_line(Preprocessor *pp, Token *token) {
    pp->line.count = 0;
    lexer_read_line(&pp->lexer, &pp->line);
    if (!pp->line.count || apply_conditional(pp) || is_skipping(pp))
        return false;
    const Token *word = &pp->line.items[0];
    TokenSpan operands = {pp->line.items + 1, pp->line.count - 1};
    if (word->kind == TOKEN_NUMBER)
        set_line(pp, (TokenSpan){pp->line.items, pp->line.count}, true);
    else if (token_is(word, "line"))
        set_line(pp, macro_expand_span(&pp->macros, operands), false);
    else if (token_is(word, "define"))
        macro_define(pp->macros.names, operands.tokens, operands.count);
    else if (token_is(word, "undef") && operands.count && operands.tokens[0].name)
        operands.tokens[0].name->macro = NULL;
    else if (token_is(word, "pragma"))
        *token = pragma_line(pp, *token, operands);
    return token->kind == TOKEN_PRAGMA;
}

static Token read_source(void *source) {
    Preprocessor *pp = source;
    for (;;) {
        Token token = lexer_next(&pp->lexer);
        bool is_hash_line = token.kind == '#' && token.starts_line;
        if (is_hash_line ? apply_line(pp, &token) : token.kind == TOKEN_END || !is_skipping(pp))
            return token;
    }
}

/* Appends all that comes of a macro call in the text, and gives each token the bytes of the whole call. */
static void append_expansion(Preprocessor *pp, Expansion *expansion, size_t begin, TokenList *tokens) {
    int first = tokens->count;
    while (!pp->macros.has_failed && !expansion_is_at_source(expansion)) {
        Token token = expansion_take(expansion);
        if (!expansion_replace(expansion, &token))
            LIST_PUSH(pp->arena, *tokens, token);
    }
    for (int i = first; i < tokens->count; i++) {
        Token *token = &tokens->items[i];
        token->begin = begin;
        token->end = expansion->last_taken.end;
        token->last_line_of_call = expansion->last_taken.loc.line;
        token->is_expanded = true;
        token->joins_previous = i > first;
        token->joins_next = i + 1 < tokens->count;
    }
}

static void read_text(Preprocessor *pp, const char *file, const char *text, size_t length, TokenList *tokens) {
    pp->lexer = lexer_new(pp->macros.names, file, text, length);
    Expansion expansion = {.state = &pp->macros, .read_source = read_source, .source = pp};
    while (!pp->macros.has_failed && expansion_peek(&expansion)->kind != TOKEN_END) {
        int first = tokens->count;
        Token token = expansion_take(&expansion);
        if (expansion_replace(&expansion, &token))
            append_expansion(pp, &expansion, token.begin, tokens);
        else
            LIST_PUSH(pp->arena, *tokens, token);
        for (int i = first; i < tokens->count; i++) {
            if (tokens->items[i].kind == TOKEN_PRAGMA)
                pragma_apply(&pp->pragmas, &tokens->items[i]);
            tokens->items[i].pack_setting = (unsigned char)pp->pragmas.pack_setting;
        }
        macro_reclaim_scratch(&expansion);
    }
}

static void read_definitions(Preprocessor *pp, const char *text) {
    TokenList ignored = {0};
    read_text(pp, "<built-in>", text, strlen(text), &ignored);
}

bool preprocess(Names *names, Diagnostics *diagnostics, const CSource *source, bool reads_xmp, TokenList *tokens) {
    bool is_clang = strcmp(source->flavor, "clang") == 0;
    Preprocessor pp = {.arena = names->arena,
                       .is_clang = is_clang,
                       .macros = {.names = names, .diagnostics = diagnostics, .base_file = source->path}};
    pp.pragmas = (PragmaState){.macros = &pp.macros,
                               .expands_pack = is_clang,
                               .reads_openacc = !source->ignores_openacc,
                               .reads_xmp = reads_xmp};
    macro_define_builtins(names);
    if (is_clang)
        read_definitions(&pp, clang_operators);
    read_definitions(&pp, source->predefines);
    read_text(&pp, source->path, source->text, source->length, tokens);
    Token end = lexer_next(&pp.lexer);
    /* The end of the file has no line to show. */
    if (tokens->count)
        end.loc = tokens->items[tokens->count - 1].loc;
    LIST_PUSH(pp.arena, *tokens, end);
    arena_free(&pp.macros.scratch);
    return !pp.macros.has_failed;
}
