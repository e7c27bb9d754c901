/* Which indices of nodes or a template are this node's. Whatever a loop needs is put in scalars before it, so that the
 * loop itself calls nothing and can run on a device. */
#include "translator/xmp/calls/code.h"

enum { PART_FIRST, PART_LAST, PART_PERIOD, PART_WIDTH, PART_LOWER, PART_UPPER, PART_WORDS };

/* The runtime counts nodes from 1. */
static const char *runtime_offset(XmpWriter *writer, XmpDimension along) {
    bool counts_from_zero = xmp_notation_flags(along.on) & ACCC_XMP_FROM_ZERO;
    return xmp_plus(writer, along.offset, counts_from_zero ? "1" : NULL);
}

static XmpSubscript format_of(XmpDimension along) {
    return xmp_format_of(along.on->name.object, along.number);
}

XmpRange xmp_narrow(XmpWriter *writer, XmpDimension along, XmpRange range) {
    const XmpLanguage *language = writer->language;
    const char *words = language->new_words(writer, 3);
    language->assign(writer, language->element(writer, words, 0), range.first);
    language->assign(writer, language->element(writer, words, 1), range.last);
    language->assign(writer, language->element(writer, words, 2), range.step);
    XMP_CALL(writer, NULL, "accc_xmp_narrow", xmp_object_argument(writer, along.on),
             XMP_WORD(xmp_number(writer, along.number)), XMP_WORD(runtime_offset(writer, along)), XMP_ARRAY(words));
    XmpRange own = {.first = xmp_keep(writer, language->element(writer, words, 0))};
    own.last = xmp_keep(writer, language->element(writer, words, 1));
    if (format_of(along).kind == XMP_SUBSCRIPT_CYCLIC && !xmp_is_block_cyclic(format_of(along)))
        own.step = xmp_keep(writer, language->element(writer, words, 2));
    return own;
}

static const char *ask_part(XmpWriter *writer, XmpDimension along) {
    const char *words = writer->language->new_words(writer, PART_WORDS);
    XMP_CALL(writer, NULL, "accc_xmp_part", xmp_object_argument(writer, along.on),
             XMP_WORD(xmp_number(writer, along.number)), XMP_ARRAY(words));
    return words;
}

static const char *keep_index(XmpWriter *writer, XmpDimension along, const char *words, int which) {
    return xmp_keep(writer,
                    xmp_minus(writer, writer->language->element(writer, words, which), runtime_offset(writer, along)));
}

XmpPart xmp_part(XmpWriter *writer, XmpDimension along) {
    const char *words = ask_part(writer, along);
    XmpPart part = {.first = keep_index(writer, along, words, PART_FIRST)};
    part.last = keep_index(writer, along, words, PART_LAST);
    if (format_of(along).kind == XMP_SUBSCRIPT_CYCLIC) {
        part.period = xmp_keep(writer, writer->language->element(writer, words, PART_PERIOD));
        part.width = xmp_keep(writer, writer->language->element(writer, words, PART_WIDTH));
    }
    return part;
}

const char *xmp_upper_bound(XmpWriter *writer, XmpDimension along) {
    return keep_index(writer, along, ask_part(writer, along), PART_UPPER);
}

const char *xmp_lower_bound(XmpWriter *writer, XmpDimension along) {
    return keep_index(writer, along, ask_part(writer, along), PART_LOWER);
}

const char *xmp_overhang(XmpWriter *writer, const XmpAxis *axis, XmpBounds section, XmpBounds array) {
    static const char past_any_halo[] = "1000000000";
    if (!axis->width || !axis->width->first)
        return NULL;
    const XmpLanguage *language = writer->language;
    const char *zero = language->as_word(writer, "0"), *left_out = zero;
    if (section.lower)
        left_out = language->apply(writer, XMP_MAX, left_out, xmp_minus(writer, section.lower, array.lower));
    if (section.upper)
        left_out = language->apply(writer, XMP_MAX, left_out, xmp_minus(writer, array.upper, section.upper));
    const char *is_whole = language->apply(writer, XMP_MAX, xmp_minus(writer, "1", left_out), zero);
    return xmp_times(writer, is_whole, past_any_halo);
}

static const char *is_between(XmpWriter *writer, const char *index, const char *low, const char *high) {
    return xmp_both(writer, arena_format(writer->arena, "%s >= %s", index, low),
                    arena_format(writer->arena, "%s <= %s", index, high));
}

const char *xmp_is_in_cycle(XmpWriter *writer, const XmpPart *part, const char *index) {
    if (!part->period)
        return NULL;
    const char *phase =
        writer->language->apply(writer, XMP_MODULO, xmp_minus(writer, index, part->first), part->period);
    return arena_format(writer->arena, "%s < %s", phase, part->width);
}

const char *xmp_is_owned(XmpWriter *writer, const XmpPart *part, const char *index) {
    return xmp_both(writer, is_between(writer, index, part->first, part->last), xmp_is_in_cycle(writer, part, index));
}

const char *xmp_narrowed_test(XmpWriter *writer, XmpDimension along, const char *index) {
    if (!xmp_is_block_cyclic(format_of(along)))
        return NULL;
    XmpPart part = xmp_part(writer, along);
    return xmp_is_in_cycle(writer, &part, index);
}
