/* The clauses, and the directives that take each. */
#include "frontend/directives/suggestion.h"
#include "frontend/directives/xmp/xmp_reader.h"

#include <strings.h>

static bool read_on(XmpReader *reader) {
    return xmp_read_reference(reader, xmp_read_subscript, &reader->directive->on);
}

static bool read_from(XmpReader *reader) {
    return xmp_read_reference(reader, xmp_read_subscript, &reader->directive->from);
}

/* firstmax and its like. */
static bool accept_placed_operator(XmpReader *reader, XmpReduction *reduction) {
    static const XmpReduction placed[] = {{.operation = REDUCTION_MAX, .place = XMP_FIRST_PLACE},
                                          {.operation = REDUCTION_MIN, .place = XMP_FIRST_PLACE},
                                          {.operation = REDUCTION_MAX, .place = XMP_LAST_PLACE},
                                          {.operation = REDUCTION_MIN, .place = XMP_LAST_PLACE}};
    for (int i = 0; i < COUNT_OF(placed); i++) {
        const char *word =
            arena_format(reader->tokens.arena, "%s%s", placed[i].place == XMP_FIRST_PLACE ? "first" : "last",
                         reduction_name(placed[i].operation));
        if (strcasecmp(xmp_token(reader)->text, word) == 0) {
            *reduction = placed[i];
            reader->tokens.position++;
            return true;
        }
    }
    return false;
}

static bool read_operator(XmpReader *reader, XmpReduction *reduction) {
    if (accept_placed_operator(reader, reduction))
        return xmp_expect(reader, ":");
    reduction->operation = xmp_at(reader, "MAX") ? REDUCTION_MAX : REDUCTION_MIN;
    if (xmp_accept(reader, "MAX") || xmp_accept(reader, "MIN"))
        return xmp_expect(reader, ":");
    return read_reduction_operator(&reader->tokens, &reduction->operation);
}

bool xmp_read_reduction(XmpReader *reader) {
    XmpReduction shared = {0};
    if (!xmp_expect(reader, "(") || !read_operator(reader, &shared))
        return false;
    do {
        XmpReduction reduction = shared;
        if (!xmp_read_data(reader, xmp_read_subscript, &reduction.data))
            return false;
        if (xmp_accept(reader, "/") && !(xmp_read_data_list(reader, &reduction.places) && xmp_expect(reader, "/")))
            return false;
        LIST_PUSH(reader->tokens.arena, reader->directive->reductions, reduction);
    } while (xmp_accept(reader, ","));
    return xmp_expect(reader, ")");
}

static bool read_async_id(XmpReader *reader) {
    const char *id = NULL;
    if (!xmp_read_expression(reader, &id))
        return false;
    LIST_PUSH(reader->tokens.arena, reader->directive->async_ids, id);
    return true;
}

bool xmp_read_async_ids(XmpReader *reader) {
    if (!xmp_expect(reader, "("))
        return false;
    do
        if (!read_async_id(reader))
            return false;
    while (reader->directive->kind == XMP_WAIT_ASYNC && xmp_accept(reader, ","));
    return xmp_expect(reader, ")");
}

/* Widths stand in parentheses in both notations, in the order in which the dimensions are written. */
static bool read_widths(XmpReader *reader) {
    XmpDirective *directive = reader->directive;
    do {
        XmpSubscript width = {.loc = xmp_token(reader)->loc};
        if (!xmp_read_width(reader, &width))
            return false;
        LIST_PUSH(reader->tokens.arena, directive->widths, width);
    } while (xmp_accept(reader, ","));
    if (directive->kind == XMP_LOOP ? directive->on.has_brackets : !reader->source->is_fortran)
        xmp_reverse(&directive->widths);
    return xmp_expect(reader, ")");
}

static bool read_width(XmpReader *reader) {
    return xmp_expect(reader, "(") && read_widths(reader);
}

static bool read_expand(XmpReader *reader) {
    reader->directive->extent = XMP_EXPAND;
    return read_width(reader);
}

static bool read_margin(XmpReader *reader) {
    reader->directive->extent = XMP_MARGIN;
    return read_width(reader);
}

static bool read_peel_and_wait(XmpReader *reader) {
    reader->directive->extent = XMP_PEEL_AND_WAIT;
    return xmp_expect(reader, "(") && read_async_id(reader) && xmp_expect(reader, ",") && read_widths(reader);
}

static bool read_orthogonal(XmpReader *reader) {
    return reader->directive->is_orthogonal = true;
}

static bool read_in(XmpReader *reader) {
    reader->directive->mode = XMP_IN;
    return true;
}

static bool read_out(XmpReader *reader) {
    reader->directive->mode = XMP_OUT;
    return true;
}

static bool read_acc(XmpReader *reader) {
    reader->directive->has_acc = true;
    if (reader->directive->kind != XMP_GMOVE || !xmp_accept(reader, "("))
        return true;
    return xmp_read_data_list(reader, &reader->directive->device_data) && xmp_expect(reader, ")");
}

#define ON(kind) (1U << XMP_##kind)
#define HALOS (ON(REFLECT) | ON(REFLECT_INIT) | ON(REDUCE_SHADOW))
#define TRANSFERS (HALOS | ON(REFLECT_DO) | ON(REDUCTION) | ON(BCAST) | ON(GMOVE))

/* A directive takes at most one clause of each group. */
enum { GROUP_NONE, GROUP_ON, GROUP_FROM, GROUP_ASYNC, GROUP_WIDTHS, GROUP_CORNERS, GROUP_MODE, GROUP_ACC, GROUP_COUNT };

typedef struct XmpClause {
    const char *name;
    bool (*read)(XmpReader *reader); /* NULL if it changes nothing. */
    unsigned directives;
    int group;
} XmpClause;

static const XmpClause clauses[] = {
    {"on", read_on,
     ON(LOOP) | ON(ARRAY) | ON(TASK) | ON(REDUCTION) | ON(BCAST) | ON(BARRIER) | ON(WAIT_ASYNC) | ON(GPUNODES),
     GROUP_ON},
    {"from", read_from, ON(BCAST), GROUP_FROM},
    {"reduction", xmp_read_reduction, ON(LOOP), GROUP_NONE},
    {"async", xmp_read_async_ids, TRANSFERS, GROUP_ASYNC},
    {"width", read_width, HALOS, GROUP_WIDTHS},
    {"expand", read_expand, ON(LOOP), GROUP_WIDTHS},
    {"margin", read_margin, ON(LOOP), GROUP_WIDTHS},
    {"peel_and_wait", read_peel_and_wait, ON(LOOP), GROUP_WIDTHS},
    {"orthogonal", read_orthogonal, HALOS, GROUP_CORNERS},
    {"in", read_in, ON(GMOVE), GROUP_MODE},
    {"out", read_out, ON(GMOVE), GROUP_MODE},
    {"acc", read_acc, TRANSFERS | ON(LOOP) | ON(BARRIER), GROUP_ACC},
    /* A promise that the task does not communicate. Entering a task costs nothing here either way. */
    {"nocomm", NULL, ON(TASK), GROUP_NONE},
};

static const XmpClause *find_clause(const char *word) {
    for (int i = 0; i < COUNT_OF(clauses); i++)
        if (strcmp(clauses[i].name, word) == 0)
            return &clauses[i];
    return NULL;
}

bool xmp_is_clause(const char *word) {
    return find_clause(word);
}

static bool refuse_unknown_clause(const XmpReader *reader) {
    const DirectiveToken *word = xmp_token(reader);
    if (word->kind != DIRECTIVE_TOKEN_WORD)
        return reader_expected(&reader->tokens, "a clause or the end of the directive");
    Suggestion suggestion = {.written = word->text};
    for (int i = 0; i < COUNT_OF(clauses); i++)
        if (clauses[i].directives & (1U << reader->directive->kind))
            suggestion_consider(&suggestion, clauses[i].name);
    diag_error(reader->tokens.diagnostics, word->loc, "unknown clause '%s'%s", word->text,
               suggestion_hint(reader->tokens.arena, &suggestion));
    return false;
}

/* `rival` is the clause of its group that the directive has already, or NULL. */
static bool is_allowed(const XmpReader *reader, const XmpClause *clause, const XmpClause *rival) {
    Diagnostics *diagnostics = reader->tokens.diagnostics;
    Location loc = xmp_token(reader)->loc;
    const char *directive = xmp_kind_name(reader->directive->kind);
    if (!(clause->directives & (1U << reader->directive->kind)))
        diag_error(diagnostics, loc, "the '%s' clause is not allowed on '%s'", clause->name, directive);
    else if (rival == clause)
        diag_error(diagnostics, loc, "'%s' takes at most one '%s' clause", directive, clause->name);
    else if (rival)
        diag_error(diagnostics, loc, "'%s' cannot have both '%s' and '%s'", directive, rival->name, clause->name);
    else
        return true;
    return false;
}

bool xmp_read_clauses(XmpReader *reader) {
    const XmpClause *seen[GROUP_COUNT] = {0};
    while (xmp_token(reader)->kind != DIRECTIVE_TOKEN_END) {
        const XmpClause *clause = find_clause(xmp_token(reader)->text);
        if (!clause)
            return refuse_unknown_clause(reader);
        if (!is_allowed(reader, clause, seen[clause->group]))
            return false;
        if (clause->group != GROUP_NONE)
            seen[clause->group] = clause;
        reader->tokens.position++;
        if (clause->read && !clause->read(reader))
            return false;
    }
    return true;
}
