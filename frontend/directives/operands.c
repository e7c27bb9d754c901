#include "frontend/directives/reader.h"
#include "frontend/directives/rules.h"
#include "frontend/directives/suggestion.h"

#include <ctype.h>

Operand *add_operand(Reader *reader, Clause *clause, OperandRole role) {
    Operand *operand = ARENA_NEW(reader->arena, Operand);
    *operand = (Operand){.loc = reader_token(reader)->loc, .role = role};
    LIST_PUSH(reader->arena, clause->operands, operand);
    return operand;
}

static bool take_word(Reader *reader, Operand *operand) {
    operand->word = reader_token(reader)->text;
    reader->position++;
    return true;
}

bool reader_expect(Reader *reader, const char *text) {
    return reader_accept(reader, text) || reader_expected(reader, arena_format(reader->arena, "'%s'", text));
}

static bool at_prefix(const Reader *reader) {
    const DirectiveToken *token = reader_token(reader);
    return token->kind == DIRECTIVE_TOKEN_WORD && directive_token_is(token + 1, ":");
}

static bool accept_prefix(Reader *reader, const char *word) {
    return word && at_prefix(reader) && reader_accept(reader, word) && reader_accept(reader, ":");
}

/* Reports a word before a colon that is none of `allowed`, a list that ends in NULL. */
static bool refuse_prefix(const Reader *reader, const Clause *clause, const char *const *allowed) {
    const DirectiveToken *word = reader_token(reader);
    Suggestion suggestion = {.written = word->text};
    for (; *allowed; allowed++)
        suggestion_consider(&suggestion, *allowed);
    diag_error(reader->diagnostics, word->loc, "'%s' does not take '%s:' here%s", clause_name(clause->kind), word->text,
               suggestion.distance ? suggestion_hint(reader->arena, &suggestion) : "");
    return false;
}

bool read_expression(Reader *reader, Operand *operand) {
    operand->expression = reader->source->parse_expression(reader->source->language, &reader->position);
    return operand->expression;
}

static bool read_reference(Reader *reader, Operand *operand) {
    operand->expression = reader->source->parse_reference(reader->source->language, &reader->position);
    return operand->expression;
}

static bool read_size(Reader *reader, Operand *operand) {
    const DirectiveToken *token = reader_token(reader);
    bool is_asterisk =
        directive_token_is(token, "*") && (directive_token_is(token + 1, ",") || directive_token_is(token + 1, ")"));
    return is_asterisk ? take_word(reader, operand) : read_expression(reader, operand);
}

/* The clauses after a wrong device_type still refer to it, so it never has an operand without a word. */
static bool read_device_type(Reader *reader, Operand *operand) {
    const DirectiveToken *token = reader_token(reader);
    operand->word = "*";
    if (token->kind != DIRECTIVE_TOKEN_WORD && !directive_token_is(token, "*"))
        return reader_expected(reader, "a device type or '*'");
    char *name = arena_strdup(reader->arena, token->text);
    for (char *letter = name; *letter; letter++)
        *letter = (char)tolower((unsigned char)*letter);
    operand->word = name;
    reader->position++;
    return true;
}

static bool read_default(Reader *reader, Operand *operand) {
    const DirectiveToken *token = reader_token(reader);
    if (directive_token_is(token, "none") || directive_token_is(token, "present"))
        return take_word(reader, operand);
    return reader_expected(reader, "'none' or 'present'");
}

static bool read_function_name(Reader *reader, const Clause *clause, Operand *operand) {
    DirectiveTokenKind kind = reader_token(reader)->kind;
    if (kind == DIRECTIVE_TOKEN_WORD || (kind == DIRECTIVE_TOKEN_STRING && clause->kind == CLAUSE_BIND))
        return take_word(reader, operand);
    return reader_expected(reader, "the name of a function");
}

static bool read_gang_operand(Reader *reader, Clause *clause) {
    static const char *const words[] = {
        [OPERAND_PLAIN] = "num", [OPERAND_STATIC] = "static", [OPERAND_DIM] = "dim", NULL};
    Location loc = reader_token(reader)->loc;
    OperandRole role = OPERAND_PLAIN;
    if (at_prefix(reader)) {
        while (words[role] && !accept_prefix(reader, words[role]))
            role++;
        if (!words[role])
            return refuse_prefix(reader, clause, words);
    }
    if (clause_operand(clause, role)) {
        diag_error(reader->diagnostics, loc, "'gang' takes at most one '%s' argument", words[role]);
        return false;
    }
    Operand *operand = add_operand(reader, clause, role);
    return role == OPERAND_STATIC ? read_size(reader, operand) : read_expression(reader, operand);
}

static bool read_item(Reader *reader, Clause *clause) {
    const ClauseRule *rule = clause_rule(clause->kind);
    if (rule->syntax == SYNTAX_GANG)
        return read_gang_operand(reader, clause);
    if (at_prefix(reader))
        return refuse_prefix(reader, clause, (const char *const[]){rule->prefix, NULL});
    Operand *operand = add_operand(reader, clause, OPERAND_PLAIN);
    switch (rule->syntax) {
    case SYNTAX_REFERENCES:
    case SYNTAX_REDUCTION:
        return read_reference(reader, operand);
    case SYNTAX_SIZES:
        return read_size(reader, operand);
    case SYNTAX_DEVICE_TYPES:
        return read_device_type(reader, operand);
    case SYNTAX_DEFAULT:
        return read_default(reader, operand);
    case SYNTAX_NAME:
        return read_function_name(reader, clause, operand);
    default:
        return read_expression(reader, operand);
    }
}

/* NULL if the language has no such operator. */
static const char *operator_spelling(const Reader *reader, ReductionOperator reduction) {
    static const char *const in_fortran[REDUCTION_OPERATOR_COUNT] = {
        [REDUCTION_BIT_AND] = "iand", [REDUCTION_BIT_OR] = "ior", [REDUCTION_BIT_XOR] = "ieor",
        [REDUCTION_AND] = ".and.",    [REDUCTION_OR] = ".or.",
    };
    if (!reader->source->is_fortran)
        return reduction == REDUCTION_EQUIVALENT ? NULL : reduction_name(reduction);
    return in_fortran[reduction] ? in_fortran[reduction] : reduction_name(reduction);
}

/* Names that people try for the operators. */
static const struct {
    const char *word;
    ReductionOperator meant;
} operator_guesses[] = {
    {"sum", REDUCTION_ADD},       {"add", REDUCTION_ADD},          {"+=", REDUCTION_ADD},
    {"prod", REDUCTION_MULTIPLY}, {"product", REDUCTION_MULTIPLY}, {"*=", REDUCTION_MULTIPLY},
    {"maximum", REDUCTION_MAX},   {"minimum", REDUCTION_MIN},      {"and", REDUCTION_AND},
    {"or", REDUCTION_OR},         {"xor", REDUCTION_BIT_XOR},
};

static bool refuse_operator(const Reader *reader) {
    const DirectiveToken *token = reader_token(reader);
    if (token->kind == DIRECTIVE_TOKEN_END || !directive_token_is(token + 1, ":"))
        return reader_expected(reader, "a reduction operator and ':'");
    Suggestion suggestion = {.written = token->text};
    for (ReductionOperator reduction = 0; reduction < REDUCTION_OPERATOR_COUNT; reduction++)
        if (operator_spelling(reader, reduction))
            suggestion_consider(&suggestion, operator_spelling(reader, reduction));
    for (int i = 0; i < COUNT_OF(operator_guesses); i++)
        if (directive_token_is(token, operator_guesses[i].word))
            suggestion.best = operator_spelling(reader, operator_guesses[i].meant);
    diag_error(reader->diagnostics, token->loc, "unknown reduction operator '%s'%s", token->text,
               suggestion_hint(reader->arena, &suggestion));
    return false;
}

bool read_reduction_operator(Reader *reader, ReductionOperator *reduction) {
    /* As in OpenMP, the partial results of a `-` reduction are added. */
    *reduction = REDUCTION_ADD;
    if (reader_accept(reader, "-"))
        return reader_expect(reader, ":");
    /* A logical holds 0 or 1. */
    *reduction = REDUCTION_BIT_XOR;
    if (reader->source->is_fortran && reader_accept(reader, ".neqv."))
        return reader_expect(reader, ":");
    for (*reduction = 0; *reduction < REDUCTION_OPERATOR_COUNT; ++*reduction) {
        const char *spelling = operator_spelling(reader, *reduction);
        if (spelling && reader_accept(reader, spelling))
            return reader_expect(reader, ":");
    }
    return refuse_operator(reader);
}

/* [devnum: expression :] [queues:] */
static bool read_wait_prefixes(Reader *reader, Clause *clause) {
    if (accept_prefix(reader, "devnum") &&
        !(read_expression(reader, add_operand(reader, clause, OPERAND_DEVNUM)) && reader_expect(reader, ":")))
        return false;
    accept_prefix(reader, "queues");
    return true;
}

static bool read_parenthesized(Reader *reader, Clause *clause) {
    const ClauseRule *rule = clause_rule(clause->kind);
    if (rule->syntax == SYNTAX_SPLITS)
        return reader_expect(reader, "(") && read_splits(reader, clause);
    if (!reader_expect(reader, "(") ||
        (rule->syntax == SYNTAX_REDUCTION && !read_reduction_operator(reader, &clause->reduction)) ||
        (rule->syntax == SYNTAX_WAIT && !read_wait_prefixes(reader, clause)))
        return false;
    if (accept_prefix(reader, rule->prefix))
        clause->modifiers |= rule->modifier;
    do {
        if (!read_item(reader, clause))
            return false;
    } while (reader_accept(reader, ","));
    return reader_accept(reader, ")") || reader_expected(reader, rule->most_operands == 1 ? "')'" : "',' or ')'");
}

void skip_parentheses(Reader *reader) {
    if (!reader_accept(reader, "("))
        return;
    for (int depth = 1; depth && reader_token(reader)->kind != DIRECTIVE_TOKEN_END; reader->position++)
        depth += directive_token_is(reader_token(reader), "(") - directive_token_is(reader_token(reader), ")");
}

bool read_operands(Reader *reader, Clause *clause) {
    const ClauseRule *rule = clause_rule(clause->kind);
    const DirectiveToken *open = reader_token(reader);
    if (!directive_token_is(open, "(") && (rule->is_optional || rule->syntax == SYNTAX_NONE))
        return true;
    int start = reader->position;
    if (rule->syntax == SYNTAX_NONE)
        diag_error(reader->diagnostics, open->loc, "'%s' takes no arguments", clause_name(clause->kind));
    else if (read_parenthesized(reader, clause))
        return true;
    reader->position = start;
    skip_parentheses(reader);
    return false;
}
