/* The name of each directive, and what follows it up to its clauses. */
#include "frontend/directives/suggestion.h"
#include "frontend/directives/xmp/xmp_reader.h"

static const char *const coarray_directives[] = {"coarray", "image", "post", "wait", "lock", "unlock", NULL};

static bool is_among(const char *word, const char *const *words) {
    while (*words && strcmp(*words, word) != 0)
        words++;
    return *words;
}

XmpKind xmp_kind_from_word(const char *word) {
    XmpKind kind = 0;
    while (kind < XMP_KIND_COUNT && strcmp(xmp_kind_name(kind), word) != 0)
        kind++;
    return kind;
}

bool xmp_is_keyword(const char *word) {
    static const char *const others[] = {"onto", "with", "block", "cyclic", "gblock", "periodic", "unbound", NULL};
    return xmp_kind_from_word(word) != XMP_KIND_COUNT || xmp_is_clause(word) || is_among(word, others);
}

static bool read_name(XmpReader *reader) {
    const DirectiveToken *word = xmp_token(reader);
    if (word->kind != DIRECTIVE_TOKEN_WORD)
        return reader_expected(&reader->tokens, "the name of a directive");
    reader->tokens.position++;
    reader->directive->kind = xmp_kind_from_word(word->text);
    if (reader->directive->kind != XMP_KIND_COUNT)
        return true;
    Suggestion suggestion = {.written = word->text};
    for (XmpKind kind = 0; kind < XMP_KIND_COUNT; kind++)
        suggestion_consider(&suggestion, xmp_kind_name(kind));
    if (is_among(word->text, coarray_directives))
        diag_error(reader->tokens.diagnostics, word->loc, "'%s' belongs to coarrays, which are not supported",
                   word->text);
    else
        diag_error(reader->tokens.diagnostics, word->loc, "unknown XcalableMP directive '%s'%s", word->text,
                   suggestion_hint(reader->tokens.arena, &suggestion));
    return false;
}

static bool at_subscripts(const XmpReader *reader) {
    return xmp_at(reader, "(") || (xmp_at(reader, "[") && !reader->source->is_fortran);
}

static bool expect_subscripts(const XmpReader *reader, const XmpReference *reference) {
    return reference->subscripts.count ||
           reader_expected(&reader->tokens, reader->source->is_fortran ? "'('" : "'[' or '('");
}

typedef bool ReferenceReader(XmpReader *reader, SubscriptReader *read, XmpReference *reference);

/* A declarative directive:  NAME SUBSCRIPTS, ... [LINK REFERENCE]   or   SUBSCRIPTS [LINK REFERENCE] :: NAME, ... */
typedef struct Declaration {
    ReferenceReader *read_subject;
    SubscriptReader *read_subscript;
    const char *link;
} Declaration;

static bool read_link(XmpReader *reader, const Declaration *form) {
    return !form->link ||
           (xmp_expect(reader, form->link) && xmp_read_reference(reader, xmp_read_subscript, &reader->directive->on));
}

/* Without `shared` subscripts, each has its own. */
static bool read_subjects(XmpReader *reader, const Declaration *form, const XmpReference *shared) {
    do {
        XmpReference subject = shared ? *shared : (XmpReference){0};
        if (!form->read_subject(reader, shared ? NULL : form->read_subscript, &subject) ||
            !expect_subscripts(reader, &subject))
            return false;
        LIST_PUSH(reader->tokens.arena, reader->directive->subjects, subject);
    } while (xmp_accept(reader, ","));
    return true;
}

/* A language may have one token for it, or two. */
static bool accept_double_colon(XmpReader *reader) {
    return xmp_accept(reader, xmp_accept(reader, ":") ? ":" : "::");
}

static bool read_declaration(XmpReader *reader, Declaration form) {
    if (!at_subscripts(reader))
        return read_subjects(reader, &form, NULL) && read_link(reader, &form);
    XmpReference shared = {0};
    if (!xmp_read_subscripts(reader, form.read_subscript, &shared) || !read_link(reader, &form))
        return false;
    if (!accept_double_colon(reader))
        return reader_expected(&reader->tokens, "'::'");
    return read_subjects(reader, &form, &shared);
}

static bool read_nodes(XmpReader *reader) {
    XmpReference *origin = &reader->directive->on;
    if (!read_declaration(reader, (Declaration){xmp_read_reference, xmp_read_subscript, NULL}))
        return false;
    if (reader->directive->subjects.count > 1 || !xmp_accept(reader, "="))
        return true;
    origin->name = (XmpName){.text = "*", .loc = xmp_token(reader)->loc};
    return xmp_accept(reader, "*") || xmp_read_reference(reader, xmp_read_subscript, origin);
}

static bool read_subject(XmpReader *reader, ReferenceReader *read, SubscriptReader *read_subscript) {
    XmpReference subject = {0};
    if (!read(reader, read_subscript, &subject))
        return false;
    LIST_PUSH(reader->tokens.arena, reader->directive->subjects, subject);
    return true;
}

static bool read_template_fix(XmpReader *reader) {
    XmpReference formats = {0};
    if (!xmp_read_subscripts(reader, xmp_read_format, &formats))
        return false;
    reader->directive->formats = formats.subscripts;
    return read_subject(reader, xmp_read_reference, xmp_read_subscript);
}

static bool read_local_alias(XmpReader *reader) {
    return read_subject(reader, xmp_read_data, NULL) &&
           (xmp_accept(reader, "=>") || (xmp_expect(reader, "=") && xmp_expect(reader, ">"))) &&
           xmp_read_data(reader, NULL, &reader->directive->on);
}

static bool read_loop_index(XmpReader *reader, XmpSubscript *unused) {
    (void)unused;
    return read_subject(reader, xmp_read_reference, NULL);
}

/* Older programs leave the parentheses out. */
static bool read_operands_of_transfer(XmpReader *reader) {
    bool has_parentheses = xmp_accept(reader, "(");
    return xmp_read_data_list(reader, &reader->directive->subjects) && (!has_parentheses || xmp_expect(reader, ")"));
}

static bool read_head(XmpReader *reader) {
    switch (reader->directive->kind) {
    case XMP_NODES:
        return read_nodes(reader);
    case XMP_TEMPLATE:
    case XMP_GPUNODES:
        return read_declaration(reader, (Declaration){xmp_read_reference, xmp_read_subscript, NULL});
    case XMP_DISTRIBUTE:
        return read_declaration(reader, (Declaration){xmp_read_reference, xmp_read_format, "onto"});
    case XMP_ALIGN:
        return read_declaration(reader, (Declaration){xmp_read_data, xmp_read_subscript, "with"});
    case XMP_SHADOW:
        return read_declaration(reader, (Declaration){xmp_read_data, xmp_read_width, NULL});
    case XMP_GPUDATA:
        return read_declaration(reader, (Declaration){xmp_read_reference, xmp_read_shares, NULL});
    case XMP_TEMPLATE_FIX:
        return read_template_fix(reader);
    case XMP_LOCAL_ALIAS:
        return read_local_alias(reader);
    case XMP_REFLECT:
    case XMP_REFLECT_INIT:
    case XMP_REFLECT_DO:
    case XMP_REDUCE_SHADOW:
    case XMP_BCAST:
        return read_operands_of_transfer(reader);
    case XMP_REDUCTION:
        return xmp_read_reduction(reader);
    case XMP_WAIT_ASYNC:
        return xmp_read_async_ids(reader);
    case XMP_LOOP:
        return xmp_read_subscripts(reader, read_loop_index, &(XmpReference){0});
    default:
        return true;
    }
}

static bool has_needed_clauses(const XmpReader *reader) {
    XmpKind kind = reader->directive->kind;
    bool needs_on = kind == XMP_LOOP || kind == XMP_ARRAY || kind == XMP_TASK || kind == XMP_GPUNODES;
    return !needs_on || reader->directive->on.name.text || reader_expected(&reader->tokens, "'on'");
}

XmpDirective *xmp_parse(Arena *arena, Diagnostics *diagnostics, const XmpSource *source) {
    DirectiveSource tokens = {.tokens = source->tokens, .is_fortran = source->is_fortran};
    XmpReader reader = {.tokens = {.arena = arena, .diagnostics = diagnostics, .source = &tokens},
                        .source = source,
                        .directive = ARENA_NEW(arena, XmpDirective)};
    reader.directive->loc = source->tokens[0].loc;
    bool is_right =
        read_name(&reader) && read_head(&reader) && xmp_read_clauses(&reader) && has_needed_clauses(&reader);
    return is_right ? reader.directive : NULL;
}
