/* Rescanning. Replacements lie on a stack of frames, and a macro is active while its frame is there. A name that is
 * read while its macro is active is painted, and never replaced afterwards. So a token costs the same at any depth. */
#include "frontend/c/preprocessor/macro.h"

enum { EXPANSION_TOKEN_LIMIT = 1 << 23, SCRATCH_WORTH_FREEING = 1 << 14 };
/* A long token counts as several, since # and ## can double its length at each level. */
enum { BYTES_PER_TOKEN = 16 };

void macro_push_scratch(MacroState *state, TokenList *list, const Token *token) {
    if (state->has_failed)
        return;
    state->scratch_used += 1 + (size_t)token->length / BYTES_PER_TOKEN;
    if (state->scratch_used > EXPANSION_TOKEN_LIMIT) {
        diag_error(state->diagnostics, token->loc, "expanding this macro takes more than %d tokens",
                   EXPANSION_TOKEN_LIMIT);
        state->has_failed = true;
    }
    LIST_PUSH(&state->scratch, *list, *token);
}

void macro_reclaim_scratch(Expansion *expansion) {
    MacroState *state = expansion->state;
    if (state->scratch_used < SCRATCH_WORTH_FREEING)
        return;
    arena_free(&state->scratch);
    state->scratch_used = 0;
    expansion->frames.items = NULL;
    expansion->frames.capacity = 0;
}

static void push_frame(Expansion *expansion, TokenSpan span, Macro *macro) {
    LIST_PUSH(&expansion->state->scratch, expansion->frames, ((ExpansionFrame){span, macro}));
    if (macro)
        macro->is_active = true;
}

Expansion expansion_of_span(MacroState *state, TokenSpan span) {
    Expansion expansion = {.state = state};
    push_frame(&expansion, span, NULL);
    return expansion;
}

/* The innermost frame that has tokens left, or NULL. */
static ExpansionFrame *live_frame(Expansion *expansion) {
    for (; expansion->frames.count; expansion->frames.count--) {
        ExpansionFrame *frame = &expansion->frames.items[expansion->frames.count - 1];
        if (frame->rest.count)
            return frame;
        if (frame->macro)
            frame->macro->is_active = false;
    }
    return NULL;
}

bool expansion_is_at_source(Expansion *expansion) {
    return !live_frame(expansion);
}

const Token *expansion_peek(Expansion *expansion) {
    const ExpansionFrame *frame = live_frame(expansion);
    if (frame)
        return frame->rest.tokens;
    if (!expansion->has_lookahead && expansion->read_source)
        expansion->lookahead = expansion->read_source(expansion->source);
    expansion->has_lookahead = true;
    return &expansion->lookahead;
}

Token expansion_take(Expansion *expansion) {
    Token token = *expansion_peek(expansion);
    ExpansionFrame *frame = live_frame(expansion);
    if (frame) {
        frame->rest.tokens++;
        frame->rest.count--;
    } else {
        expansion->has_lookahead = false;
        expansion->last_taken = token;
    }
    token.is_painted |= token.name && token.name->macro && token.name->macro->is_active;
    token.follows_space |= expansion->owes_space;
    expansion->owes_space = false;
    return token;
}

static int parenthesis_step(const Token *token) {
    return (token->kind == '(') - (token->kind == ')');
}

/* Takes what stands up to the closing parenthesis without copying it, if one frame holds it all. That frame stays on
 * the stack while the arguments are expanded, so nothing needs painting yet. */
static bool borrow_call(Expansion *expansion, TokenSpan *inside) {
    ExpansionFrame *frame = live_frame(expansion);
    if (!frame || frame->macro)
        return false;
    for (int i = 0, depth = 1; i < frame->rest.count; i++) {
        depth += parenthesis_step(&frame->rest.tokens[i]);
        if (!depth) {
            *inside = (TokenSpan){frame->rest.tokens, i};
            frame->rest = (TokenSpan){frame->rest.tokens + i + 1, frame->rest.count - i - 1};
            return true;
        }
    }
    return false;
}

static void refuse_nesting(MacroState *state, Location loc) {
    diag_error(state->diagnostics, loc, "macro calls and their brackets are nested more than %d deep", NESTING_LIMIT);
    state->has_failed = true;
}

/* Takes the parentheses after the name in `call` and returns what is between them. */
static TokenSpan take_call(Expansion *expansion, const Token *call) {
    MacroState *state = expansion->state;
    expansion_take(expansion);
    TokenSpan inside;
    if (borrow_call(expansion, &inside))
        return inside;
    TokenList copied = {0};
    for (int depth = 1; !state->has_failed;) {
        Token token = expansion_take(expansion);
        depth += parenthesis_step(&token);
        if (!depth)
            break;
        if (depth > NESTING_LIMIT)
            refuse_nesting(state, token.loc);
        if (token.kind == TOKEN_END) {
            diag_error(state->diagnostics, call->loc, "this call of the macro '%s' has no closing parenthesis",
                       call->name->text);
            state->has_failed = true;
        }
        macro_push_scratch(state, &copied, &token);
    }
    return (TokenSpan){copied.items, copied.count};
}

/* A wrong number of arguments is the host compiler's to report: the last parameter takes any that are too many. */
static Argument *split_arguments(Arena *scratch, const Macro *macro, TokenSpan inside) {
    Argument *arguments = arena_alloc(scratch, (size_t)(macro->parameter_count + 1) * sizeof(Argument));
    int index = 0, start = 0, last = macro->parameter_count - 1;
    for (int i = 0, depth = 0; i < inside.count && index < last; i++) {
        depth += parenthesis_step(&inside.tokens[i]);
        if (!depth && inside.tokens[i].kind == ',') {
            arguments[index++].written = (TokenSpan){inside.tokens + start, i - start};
            start = i + 1;
        }
    }
    if (inside.count)
        arguments[index].written = (TokenSpan){inside.tokens + start, inside.count - start};
    if (macro->is_variadic)
        arguments[last].is_omitted = index < last || !inside.count;
    return arguments;
}

static TokenSpan builtin_replacement(MacroState *state, MacroKind kind, const Token *call, const Argument *arguments) {
    TokenSpan argument = arguments ? macro_expand_span(state, arguments[0].written) : (TokenSpan){0};
    Token value = macro_builtin_value(state, kind, call, argument);
    TokenList replacement = {0};
    macro_push_scratch(state, &replacement, &value);
    return (TokenSpan){replacement.items, replacement.count};
}

bool expansion_replace(Expansion *expansion, const Token *token) {
    MacroState *state = expansion->state;
    Macro *macro = token->name && !token->is_painted && !state->has_failed ? token->name->macro : NULL;
    if (!macro || (macro->takes_arguments && expansion_peek(expansion)->kind != '('))
        return false;
    Argument *arguments =
        macro->takes_arguments ? split_arguments(&state->scratch, macro, take_call(expansion, token)) : NULL;
    if (macro->kind == MACRO_DEFINED)
        push_frame(expansion, macro_substitute(state, macro, token, arguments), macro);
    else
        push_frame(expansion, builtin_replacement(state, macro->kind, token, arguments), NULL);
    expansion->owes_space = token->follows_space;
    return true;
}

static bool names_a_macro(TokenSpan span) {
    for (int i = 0; i < span.count; i++)
        if (span.tokens[i].name && span.tokens[i].name->macro && !span.tokens[i].is_painted)
            return true;
    return false;
}

TokenSpan macro_expand_span(MacroState *state, TokenSpan span) {
    if (state->has_failed || !names_a_macro(span))
        return span;
    if (state->depth == NESTING_LIMIT) {
        refuse_nesting(state, span.tokens[0].loc);
        return span;
    }
    state->depth++;
    Expansion expansion = expansion_of_span(state, span);
    TokenList out = {0};
    while (!state->has_failed && !expansion_is_at_source(&expansion)) {
        Token token = expansion_take(&expansion);
        if (!expansion_replace(&expansion, &token))
            macro_push_scratch(state, &out, &token);
    }
    state->depth--;
    return (TokenSpan){out.items, out.count};
}
