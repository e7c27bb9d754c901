/* New ranges and tests for the for statements under loop directives. */
#include "translator/xmp/c/c_writer.h"

static const Type *index_type(const XmpLoop *loop) {
    return ((const CLoop *)loop->source)->form.variable->type;
}

const char *c_index_type(XmpWriter *writer, const XmpLoop *loop) {
    return type_describe(writer->arena, type_unqualified(writer->arena, index_type(loop)));
}

/* Where a node has no iterations its bounds may be negative. */
static const char *as_index(XmpWriter *writer, const XmpLoop *loop, const char *word) {
    if (type_is_unsigned(index_type(loop)))
        word = c_language.apply(writer, XMP_MAX, word, "0");
    return arena_format(writer->arena, "(%s)%s", c_index_type(writer, loop), word);
}

void c_set_range(XmpWriter *writer, const XmpLoop *loop, const XmpRange *range) {
    const COutline *outline = c_writer(writer)->outline;
    const CLoop *own = loop->source;
    const char *limit = as_index(writer, loop, own->descends ? range->last : xmp_plus(writer, range->last, "1"));
    c_replace(c_phrase_of(outline, own->form.first), as_index(writer, loop, range->first));
    c_replace(c_phrase_of(outline, own->node->kids[1]),
              arena_format(writer->arena, "%s %s %s", loop->index, own->descends ? ">=" : "<", limit));
    if (range->step)
        c_replace(
            c_phrase_of(outline, own->node->kids[2]),
            arena_format(writer->arena, "%s %c= %s", loop->index, own->descends ? '-' : '+',
                         as_index(writer, loop, own->descends ? xmp_minus(writer, "0", range->step) : range->step)));
}

void c_enclose_body(CWriter *writer, const XmpLoop *loop, const char *opening) {
    const Node *node = ((const CLoop *)loop->source)->node;
    const CWord *header_end = c_partner(c_word_at(writer->outline, node->begin) + 1);
    if (!node->kids[3]->has_exact_range)
        diag_error(writer->base.diagnostics, node->kids[3]->loc,
                   "the body of this loop ends inside a macro; put it in braces");
    c_enclose(writer, EDIT_CODE, (XmpSpan){header_end->span.end, node->end}, opening, "} }");
}

void c_skip_unless(XmpWriter *writer, const XmpLoop *loop, const char *condition) {
    c_enclose_body(c_writer(writer), loop, arena_format(writer->arena, "{ if (%s) {", condition));
}
