/* Names, and what stands in the parentheses or brackets after them. */
#include "frontend/directives/suggestion.h"
#include "frontend/directives/xmp/xmp_reader.h"

static bool is_any_of(const DirectiveToken *token, const char *characters) {
    return token->kind == DIRECTIVE_TOKEN_OTHER && strlen(token->text) == 1 && strchr(characters, token->text[0]);
}

static int nesting_step(const DirectiveToken *token) {
    return is_any_of(token, "([{") - is_any_of(token, ")]}");
}

static bool ends_expression(const DirectiveToken *token) {
    return token->kind == DIRECTIVE_TOKEN_END || is_any_of(token, ",:)]}");
}

static const char *spell(const XmpReader *reader, int first, int end) {
    return first < end ? reader->source->spell(reader->source->language, first, end) : "";
}

bool xmp_read_expression(XmpReader *reader, const char **spelling) {
    int first = reader->tokens.position, depth = 0, open_conditionals = 0;
    for (const DirectiveToken *token; (token = xmp_token(reader))->kind != DIRECTIVE_TOKEN_END;
         reader->tokens.position++) {
        bool continues_conditional = open_conditionals && is_any_of(token, ":");
        if (!depth && !continues_conditional && ends_expression(token))
            break;
        open_conditionals += is_any_of(token, "?") - continues_conditional;
        depth += nesting_step(token);
    }
    if (reader->tokens.position == first || is_any_of(xmp_token(reader) - 1, "+-*/%"))
        return reader_expected(&reader->tokens, "an expression");
    *spelling = spell(reader, first, reader->tokens.position);
    return true;
}

/* Whether no operator outside brackets binds more loosely than + does. */
static bool is_sum(const DirectiveToken *tokens, int first, int end) {
    for (int i = first, depth = 0; i < end; depth += nesting_step(&tokens[i++]))
        if (!depth && tokens[i].kind == DIRECTIVE_TOKEN_OTHER && strchr("<>=&|^?", tokens[i].text[0]))
            return false;
    return true;
}

/* n + i - 1   =>   i, with the offset n + 0 - 1 */
static void find_terms(const XmpReader *reader, int first, XmpSubscript *subscript) {
    const DirectiveToken *tokens = reader->source->tokens;
    Arena *arena = reader->tokens.arena;
    int end = reader->tokens.position;
    while (end - first == 3 && is_any_of(&tokens[first], "("))
        first++, end--;
    bool has_offsets = is_sum(tokens, first, end);
    for (int i = first, depth = 0; i < end; depth += nesting_step(&tokens[i++])) {
        if (tokens[i].kind != DIRECTIVE_TOKEN_WORD)
            continue;
        XmpTerm term = {tokens[i].text, NULL};
        if (has_offsets && !depth && (i == first || is_any_of(&tokens[i - 1], "+")) &&
            (i + 1 == end || is_any_of(&tokens[i + 1], "+-")))
            term.offset = arena_format(arena, "%s0%s", spell(reader, first, i), spell(reader, i + 1, end));
        LIST_PUSH(arena, subscript->terms, term);
    }
}

static bool accept_asterisk(XmpReader *reader) {
    return xmp_at(reader, "*") && ends_expression(xmp_token(reader) + 1) && xmp_accept(reader, "*");
}

static bool read_optional(XmpReader *reader, const char **spelling) {
    return ends_expression(xmp_token(reader)) || xmp_read_expression(reader, spelling);
}

bool xmp_read_subscript(XmpReader *reader, XmpSubscript *subscript) {
    int first = reader->tokens.position;
    if (accept_asterisk(reader)) {
        subscript->kind = XMP_SUBSCRIPT_STAR;
        return true;
    }
    if (!xmp_at(reader, ":") && !xmp_read_expression(reader, &subscript->first))
        return false;
    find_terms(reader, first, subscript);
    if (!xmp_accept(reader, ":"))
        return true;
    subscript->kind = XMP_SUBSCRIPT_RANGE;
    return read_optional(reader, &subscript->second) &&
           (!xmp_accept(reader, ":") || xmp_read_expression(reader, &subscript->step));
}

static bool read_sizes(XmpReader *reader, XmpSubscript *subscript) {
    XmpReference sizes = {0};
    if (!xmp_read_data(reader, NULL, &sizes))
        return false;
    subscript->sizes = sizes.name.variable;
    return true;
}

static bool refuse_format(const XmpReader *reader) {
    const DirectiveToken *word = xmp_token(reader);
    Suggestion suggestion = {.written = word->text};
    for (const char *const *name = (const char *const[]){"block", "cyclic", "gblock", NULL}; *name; name++)
        suggestion_consider(&suggestion, *name);
    if (!suggestion.best)
        return reader_expected(&reader->tokens, "'block', 'cyclic', 'gblock' or '*'");
    diag_error(reader->tokens.diagnostics, word->loc, "unknown format '%s'%s", word->text,
               suggestion_hint(reader->tokens.arena, &suggestion));
    return false;
}

bool xmp_read_format(XmpReader *reader, XmpSubscript *subscript) {
    if (accept_asterisk(reader)) {
        subscript->kind = XMP_SUBSCRIPT_STAR;
        return true;
    }
    if (xmp_accept(reader, "gblock")) {
        subscript->kind = XMP_SUBSCRIPT_GBLOCK;
        return xmp_expect(reader, "(") && (accept_asterisk(reader) || read_sizes(reader, subscript)) &&
               xmp_expect(reader, ")");
    }
    subscript->kind = xmp_at(reader, "block") ? XMP_SUBSCRIPT_BLOCK : XMP_SUBSCRIPT_CYCLIC;
    if (!xmp_accept(reader, "block") && !xmp_accept(reader, "cyclic"))
        return refuse_format(reader);
    return !xmp_accept(reader, "(") || (xmp_read_expression(reader, &subscript->first) && xmp_expect(reader, ")"));
}

bool xmp_read_width(XmpReader *reader, XmpSubscript *subscript) {
    bool is_loop = reader->directive->kind == XMP_LOOP;
    if (reader->directive->kind != XMP_SHADOW && xmp_accept(reader, "/")) {
        if (!xmp_expect(reader, is_loop ? "unbound" : "periodic") || !xmp_expect(reader, "/"))
            return false;
        subscript->is_unbound = is_loop;
        subscript->is_periodic = !is_loop;
    }
    if (reader->directive->kind == XMP_SHADOW && accept_asterisk(reader)) {
        subscript->kind = XMP_SUBSCRIPT_STAR;
        return true;
    }
    if (!xmp_read_expression(reader, &subscript->first))
        return false;
    subscript->kind = XMP_SUBSCRIPT_RANGE;
    subscript->second = subscript->first;
    return !xmp_accept(reader, ":") || xmp_read_expression(reader, &subscript->second);
}

bool xmp_read_shares(XmpReader *reader, XmpSubscript *subscript) {
    if (xmp_accept(reader, "*")) {
        subscript->kind = XMP_SUBSCRIPT_STAR;
        return true;
    }
    if (!xmp_accept(reader, "auto"))
        return read_sizes(reader, subscript);
    subscript->first = "auto";
    return true;
}

void xmp_reverse(XmpSubscriptList *subscripts) {
    for (int low = 0, high = subscripts->count - 1; low < high; low++, high--) {
        XmpSubscript kept = subscripts->items[low];
        subscripts->items[low] = subscripts->items[high];
        subscripts->items[high] = kept;
    }
}

static bool add_subscript(XmpReader *reader, SubscriptReader *read, XmpReference *reference) {
    XmpSubscript subscript = {.loc = xmp_token(reader)->loc};
    if (reference->subscripts.count == XMP_RANK_LIMIT) {
        diag_error(reader->tokens.diagnostics, subscript.loc, "there can be at most %d dimensions", XMP_RANK_LIMIT);
        return false;
    }
    if (!read(reader, &subscript))
        return false;
    LIST_PUSH(reader->tokens.arena, reference->subscripts, subscript);
    return true;
}

bool xmp_read_subscripts(XmpReader *reader, SubscriptReader *read, XmpReference *reference) {
    if (xmp_accept(reader, "(")) {
        do
            if (!add_subscript(reader, read, reference))
                return false;
        while (xmp_accept(reader, ","));
        return xmp_expect(reader, ")");
    }
    while (!reader->source->is_fortran && xmp_accept(reader, "[")) {
        reference->has_brackets = true;
        if (!add_subscript(reader, read, reference) || !xmp_expect(reader, "]"))
            return false;
    }
    xmp_reverse(&reference->subscripts);
    return true;
}

static bool read_word(XmpReader *reader, XmpName *name) {
    const DirectiveToken *word = xmp_token(reader);
    if (word->kind != DIRECTIVE_TOKEN_WORD)
        return reader_expected(&reader->tokens, "a name");
    *name = (XmpName){.text = word->text, .loc = word->loc};
    reader->tokens.position++;
    return true;
}

bool xmp_read_reference(XmpReader *reader, SubscriptReader *read, XmpReference *reference) {
    return read_word(reader, &reference->name) && (!read || xmp_read_subscripts(reader, read, reference));
}

/* Takes `.`, `->` or `%`, with any subscripts before it, if it follows. */
static bool accept_selector(XmpReader *reader) {
    const DirectiveToken *token = xmp_token(reader);
    for (int depth = 0; token->kind != DIRECTIVE_TOKEN_END && (depth || nesting_step(token) > 0); token++)
        depth += nesting_step(token);
    if (!is_any_of(token, reader->source->is_fortran ? "%" : ".") && !directive_token_is(token, "->"))
        return false;
    reader->tokens.position = (int)(token - reader->source->tokens) + 1;
    return true;
}

bool xmp_read_data(XmpReader *reader, SubscriptReader *read, XmpReference *reference) {
    int first = reader->tokens.position;
    XmpName *name = &reference->name, member;
    if (!read_word(reader, name))
        return false;
    while (accept_selector(reader))
        if (!read_word(reader, &member))
            return false;
    name->variable = reader->source->find_variable(reader->source->language, first, reader->tokens.position);
    if (!name->variable)
        return false;
    /* A use statement may have renamed it. */
    name->text = reader->source->is_fortran ? spell(reader, first, reader->tokens.position) : name->variable->name;
    return !read || xmp_read_subscripts(reader, read, reference);
}

bool xmp_read_data_list(XmpReader *reader, XmpReferenceList *list) {
    do {
        XmpReference data = {0};
        if (!xmp_read_data(reader, xmp_read_subscript, &data))
            return false;
        LIST_PUSH(reader->tokens.arena, *list, data);
    } while (xmp_accept(reader, ","));
    return true;
}
