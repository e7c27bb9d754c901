#include "frontend/directives/reader.h"
#include "frontend/directives/rules.h"
#include "frontend/directives/suggestion.h"

bool reader_expected(const Reader *reader, const char *wanted) {
    const DirectiveToken *token = reader_token(reader);
    if (token->kind == DIRECTIVE_TOKEN_END)
        diag_error(reader->diagnostics, token->loc, "expected %s before the end of the directive", wanted);
    else
        diag_error(reader->diagnostics, token->loc, "expected %s before '%s'", wanted, token->text);
    return false;
}

/* The directive whose name is closest to the one written, or DIRECTIVE_KIND_COUNT. */
static DirectiveKind closest_directive(Suggestion *suggestion) {
    DirectiveKind closest = DIRECTIVE_KIND_COUNT;
    for (DirectiveKind kind = 0; kind < DIRECTIVE_KIND_COUNT; kind++)
        if (suggestion_consider(suggestion, directive_name(kind)))
            closest = kind;
    return closest;
}

/* Whether the word can be the second of a directive's name, however badly it is spelt. */
static bool is_second_word(const DirectiveToken *token) {
    if (token->kind != DIRECTIVE_TOKEN_WORD || clause_from_word(token->text) != CLAUSE_KIND_COUNT)
        return false;
    Suggestion suggestion = {.written = token->text};
    return suggestion_consider(&suggestion, "loop") || suggestion_consider(&suggestion, "data");
}

/* A misspelt name is reported and then read as what was probably meant, so that the clauses are checked too. */
static DirectiveKind read_name(Reader *reader) {
    const DirectiveToken *first = reader_token(reader);
    if (first->kind != DIRECTIVE_TOKEN_WORD) {
        reader_expected(reader, "the name of a directive");
        return DIRECTIVE_KIND_COUNT;
    }
    bool has_two_words = is_second_word(first + 1);
    Suggestion suggestion = {.written = has_two_words ? arena_format(reader->arena, "%s %s", first->text, first[1].text)
                                                      : first->text};
    DirectiveKind kind = closest_directive(&suggestion);
    reader->position += 1 + has_two_words;
    if (!suggestion.best || strcmp(suggestion.best, suggestion.written) != 0)
        diag_error(reader->diagnostics, first->loc, "unknown directive '%s'%s", suggestion.written,
                   suggestion_hint(reader->arena, &suggestion));
    return kind;
}

DirectiveKind grammar_read_name(Arena *arena, Diagnostics *diagnostics, const DirectiveToken *tokens, int *position) {
    DirectiveSource source = {.tokens = tokens};
    Reader reader = {.arena = arena, .diagnostics = diagnostics, .source = &source, .position = *position};
    DirectiveKind kind = read_name(&reader);
    *position = reader.position;
    return kind;
}

static void report_unknown_clause(const Reader *reader, const DirectiveToken *word) {
    Suggestion suggestion = {.written = word->text};
    for (ClauseKind kind = 0; kind < CLAUSE_KIND_COUNT; kind++)
        if (directive_rule(reader->directive->kind)->allowed & CLAUSE_BIT(kind))
            suggestion_consider(&suggestion, clause_name(kind));
    diag_error(reader->diagnostics, word->loc, "unknown clause '%s'%s", word->text,
               suggestion_hint(reader->arena, &suggestion));
}

/* The clause that the word names on this directive, or CLAUSE_KIND_COUNT after an error. */
static ClauseKind identify_clause(const Reader *reader, const DirectiveToken *word) {
    DirectiveKind directive = reader->directive->kind;
    ClauseKind kind = clause_from_word(word->text);
    if (kind == CLAUSE_KIND_COUNT) {
        report_unknown_clause(reader, word);
    } else if (!(directive_rule(directive)->allowed & CLAUSE_BIT(kind))) {
        diag_error(reader->diagnostics, word->loc, "the '%s' clause is not allowed on '%s'", word->text,
                   directive_name(directive));
        kind = CLAUSE_KIND_COUNT;
    }
    return directive == DIRECTIVE_UPDATE && kind == CLAUSE_SELF ? CLAUSE_HOST : kind;
}

static bool add_clause(Reader *reader, ClauseKind kind, Location loc) {
    Clause *clause = ARENA_NEW(reader->arena, Clause);
    *clause = (Clause){.kind = kind, .loc = loc};
    bool limits = kind == CLAUSE_DEVICE_TYPE && directive_rule(reader->directive->kind)->may_follow_device_type;
    if (limits)
        reader->device_type = clause;
    else
        clause->device_type = reader->device_type;
    if (!read_operands(reader, clause) || !check_clause(reader, clause))
        return false;
    LIST_PUSH(reader->arena, reader->directive->clauses, clause);
    return true;
}

static bool read_clause(Reader *reader, bool follows_error) {
    const DirectiveToken *word = reader_token(reader);
    if (word->kind != DIRECTIVE_TOKEN_WORD) {
        if (!follows_error)
            reader_expected(reader, "a clause");
        while (reader_token(reader)->kind != DIRECTIVE_TOKEN_END)
            reader->position++;
        return false;
    }
    reader->position++;
    ClauseKind kind = identify_clause(reader, word);
    if (kind != CLAUSE_KIND_COUNT)
        return add_clause(reader, kind, word->loc);
    skip_parentheses(reader);
    return false;
}

/* Reads the parentheses after wait, cache and routine as the clause of the same name. */
static bool read_own_operands(Reader *reader, Location loc) {
    DirectiveKind kind = reader->directive->kind;
    if (kind != DIRECTIVE_WAIT && kind != DIRECTIVE_CACHE && kind != DIRECTIVE_ROUTINE)
        return true;
    return add_clause(reader, clause_from_word(directive_name(kind)), loc);
}

Directive *grammar_parse(Arena *arena, Diagnostics *diagnostics, const DirectiveSource *source) {
    Reader reader = {.arena = arena, .diagnostics = diagnostics, .source = source};
    Location loc = source->tokens[0].loc;
    DirectiveKind kind = read_name(&reader);
    if (kind == DIRECTIVE_KIND_COUNT)
        return NULL;
    reader.directive = ARENA_NEW(arena, Directive);
    reader.directive->kind = kind;
    bool is_usable = read_own_operands(&reader, loc), has_all_clauses = true;
    while (reader_token(&reader)->kind != DIRECTIVE_TOKEN_END)
        if (!reader_accept(&reader, ","))
            has_all_clauses &= read_clause(&reader, !is_usable || !has_all_clauses);
    if (has_all_clauses)
        check_needed_clauses(&reader, loc);
    return is_usable ? reader.directive : NULL;
}
