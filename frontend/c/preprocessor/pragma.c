#include "frontend/c/preprocessor/pragma.h"

#include "frontend/directives/xmp/xmp_grammar.h"

#include <stdlib.h>

typedef struct SavedMacro {
    Macro *macro;
    struct SavedMacro *older;
} SavedMacro;

/* The name in `("name")`, or NULL. */
static Name *quoted_name(Names *names, TokenSpan operands) {
    if (operands.count < 2 || operands.tokens[1].kind != TOKEN_STRING)
        return NULL;
    return name_intern(names, operands.tokens[1].text + 1, (size_t)operands.tokens[1].length - 2);
}

static void push_macro(PragmaState *state, Name *name) {
    if (!name)
        return;
    Arena *arena = state->macros->names->arena;
    SavedMacro *saved = ARENA_NEW(arena, SavedMacro);
    *saved = (SavedMacro){name->macro, map_get(&state->saved_macros, name)};
    map_put(arena, &state->saved_macros, name, saved);
}

static void pop_macro(PragmaState *state, Name *name) {
    const SavedMacro *saved = name ? map_get(&state->saved_macros, name) : NULL;
    if (!saved)
        return;
    name->macro = saved->macro;
    map_put(state->macros->names->arena, &state->saved_macros, name, saved->older);
}

static void pop_pack(PragmaState *state, const Name *label) {
    int found = state->pack_stack.count - 1;
    for (int i = found; label && i >= 0; i--) {
        if (state->pack_stack.items[i].label == label) {
            found = i;
            break;
        }
    }
    if (found < 0)
        return;
    state->pack_setting = state->pack_stack.items[found].setting;
    state->pack_stack.count = found;
}

/* pack(), pack(n), pack(push [, label] [, n]) or pack(pop [, label]). */
static void apply_pack(PragmaState *state, TokenSpan operands) {
    if (state->expands_pack)
        operands = macro_expand_span(state->macros, operands);
    if (operands.count < 2)
        return;
    const Token *action = &operands.tokens[1];
    const Name *label = NULL;
    long setting = action->kind == ')' ? 0 : state->pack_setting;
    for (const Token *token = action; token < operands.tokens + operands.count; token++) {
        if (token->kind == TOKEN_NUMBER)
            setting = strtol(token->text, NULL, 0);
        else if (token->name && token != action)
            label = token->name;
    }
    if (setting > 16 || (setting & (setting - 1)))
        return;
    if (token_is(action, "push"))
        LIST_PUSH(state->macros->names->arena, state->pack_stack, ((PackEntry){label, state->pack_setting}));
    if (token_is(action, "pop"))
        pop_pack(state, label);
    else
        state->pack_setting = (int)setting;
}

/* A macro that is named like a clause was meant for directives only if it makes a clause, or removes a bare one. */
static bool is_meant_for_directives(const Macro *macro, const Token *next) {
    if (!macro->body.count)
        return !macro->takes_arguments && next->kind != '(';
    const Name *first = macro->body.items[0].name;
    return first && grammar_is_keyword(first->text);
}

/* The name of the clause whose parentheses are open. */
static const char *open_clause(const TokenList *before, int depth) {
    int at = before->count;
    while (at > 0 && depth > 0)
        depth -= token_nesting_step(&before->items[--at]);
    return at > 0 && before->items[at - 1].name ? before->items[at - 1].name->text : "";
}

/* Whether the token is a word of OpenACC, which a macro of the same name must leave alone. */
static bool is_shielded(Expansion *expansion, const TokenList *before, int depth, const Token *token) {
    if (!token->name || !token->name->macro)
        return false;
    const Token *next = expansion_peek(expansion);
    if (depth == 0)
        return grammar_is_keyword(token->name->text) && !is_meant_for_directives(token->name->macro, next);
    if (next->kind == ']' && before->items[before->count - 1].kind == '[')
        return grammar_is_keyword_in_brackets(open_clause(before, depth), token->name->text);
    if (depth > 1 || before->count < 2)
        return false;
    const Token *previous = &before->items[before->count - 1];
    bool starts_operand = previous->kind == '(' || previous->kind == ',' || previous->kind == ':';
    bool is_word = next->kind == ':' || token_is(previous - 1, "default");
    return starts_operand && is_word && grammar_is_operand_keyword(token->name->text);
}

/* The same for XcalableMP: its directives and clauses, the operator of a reduction, and formats. */
static bool is_shielded_in_xmp(Expansion *expansion, const TokenList *before, int depth, const Token *token) {
    if (!token->name || !token->name->macro || depth > 1)
        return false;
    if (depth == 0)
        return xmp_is_keyword(token->name->text);
    const Token *previous = &before->items[before->count - 1];
    if (before->count > 1 && token_is(previous - 1, "reduction") && expansion_peek(expansion)->kind == ':')
        return token_is(token, "MAX") || token_is(token, "MIN") || grammar_is_operand_keyword(token->name->text);
    return (token_is(before->items, "distribute") || token_is(before->items, "template_fix")) &&
           (token_is(token, "block") || token_is(token, "cyclic") || token_is(token, "gblock"));
}

typedef bool Shield(Expansion *expansion, const TokenList *before, int depth, const Token *token);

static void expand_directive(MacroState *macros, Pragma *pragma, TokenSpan written, Shield *shields) {
    Expansion expansion = expansion_of_span(macros, written);
    for (int depth = 0; !macros->has_failed && !expansion_is_at_source(&expansion);) {
        Token token = expansion_take(&expansion);
        if (!shields(&expansion, &pragma->expanded, depth, &token) && expansion_replace(&expansion, &token))
            continue;
        depth += token_nesting_step(&token);
        LIST_PUSH(macros->names->arena, pragma->expanded, token);
    }
}

void pragma_apply(PragmaState *state, Token *token) {
    const TokenList *written = &token->pragma->written;
    if (!written->count)
        return;
    Names *names = state->macros->names;
    const Token *word = &written->items[0];
    TokenSpan operands = {written->items + 1, written->count - 1};
    if (token_is(word, "push_macro")) {
        push_macro(state, quoted_name(names, operands));
    } else if (token_is(word, "pop_macro")) {
        pop_macro(state, quoted_name(names, operands));
    } else if (token_is(word, "pack")) {
        apply_pack(state, operands);
    } else if ((state->reads_openacc && token_is(word, "acc")) || (state->reads_xmp && token_is(word, "xmp"))) {
        /* A macro may use its argument twice, and each use is a directive of its own. */
        token->pragma = ARENA_NEW(names->arena, Pragma);
        token->pragma->written = *written;
        token->kind = TOKEN_DIRECTIVE;
        expand_directive(state->macros, token->pragma, operands,
                         token_is(word, "acc") ? is_shielded : is_shielded_in_xmp);
    }
}
