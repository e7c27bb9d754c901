#include "translator/xmp/calls/code.h"

#include <string.h>

const char *xmp_number(XmpWriter *writer, int number) {
    return arena_format(writer->arena, number < 0 ? "(%d)" : "%d", number);
}

static bool is_zero(const char *word) {
    return !word || strcmp(word, "0") == 0;
}

const char *xmp_plus(XmpWriter *writer, const char *left, const char *right) {
    if (is_zero(left) || is_zero(right))
        return !is_zero(left) ? left : right ? right : "0";
    return arena_format(writer->arena, "(%s + %s)", left, right);
}

const char *xmp_minus(XmpWriter *writer, const char *left, const char *right) {
    left = left ? left : "0";
    return is_zero(right) ? left : arena_format(writer->arena, "(%s - %s)", left, right);
}

const char *xmp_times(XmpWriter *writer, const char *left, const char *right) {
    return left && right ? arena_format(writer->arena, "(%s * %s)", left, right) : left ? left : right;
}

const char *xmp_both(XmpWriter *writer, const char *left, const char *right) {
    return left && right ? writer->language->apply(writer, XMP_AND, left, right) : left ? left : right;
}

const char *xmp_word(XmpWriter *writer, const char *integer) {
    return is_zero(integer) ? integer : writer->language->as_word(writer, integer);
}

const char *xmp_word_of(XmpWriter *writer, const XmpText *text) {
    return text->spelling ? xmp_word(writer, writer->language->text_of(writer, text)) : NULL;
}

const char *xmp_extreme(XmpWriter *writer, XmpOperator which, const char *a, const char *b) {
    return writer->language->apply(writer, which, writer->language->as_word(writer, a),
                                   writer->language->as_word(writer, b));
}

const char *xmp_length(XmpWriter *writer, const char *first, const char *last, const char *step) {
    const char *length = xmp_plus(writer, xmp_minus(writer, last, first), step ? step : "1");
    /* gfortran warns of a quotient of constants that is not whole. */
    if (step)
        length = arena_format(writer->arena, "%s / %s", length, xmp_keep(writer, step));
    return xmp_extreme(writer, XMP_MAX, length, "0");
}

XmpReference xmp_whole(XmpVariable *variable, Location loc) {
    return (XmpReference){.name = {variable->name, loc, variable, NULL}};
}

const char *xmp_bytes_of(XmpWriter *writer, const XmpReference *data) {
    const XmpLanguage *language = writer->language;
    return xmp_times(writer, language->as_word(writer, language->count_of(writer, data)),
                     language->as_word(writer, data->name.variable->element_size));
}

const char *xmp_keep(XmpWriter *writer, const char *word) {
    const char *temporary = writer->language->new_words(writer, 0);
    writer->language->assign(writer, temporary, word);
    return temporary;
}

void xmp_push(XmpWriter *writer, StringList *words, const char *word) {
    LIST_PUSH(writer->arena, *words, word ? word : "0");
}

void xmp_push_number(XmpWriter *writer, StringList *words, int number) {
    xmp_push(writer, words, xmp_number(writer, number));
}

const char *xmp_type_code(XmpWriter *writer, const XmpVariable *variable) {
    static const int codes[] = {
        [XMP_BYTES] = ACCC_XMP_BYTES, [XMP_SIGNED] = ACCC_XMP_SIGNED,   [XMP_UNSIGNED] = ACCC_XMP_UNSIGNED,
        [XMP_REAL] = ACCC_XMP_REAL,   [XMP_COMPLEX] = ACCC_XMP_COMPLEX, [XMP_LOGICAL] = ACCC_XMP_LOGICAL,
        [XMP_QUAD] = ACCC_XMP_QUAD};
    return xmp_number(writer, codes[variable->element]);
}

XmpArgument xmp_object_argument(XmpWriter *writer, const XmpReference *reference) {
    return XMP_OBJECT(reference->name.object ? writer->language->handle(writer, reference->name.object) : NULL);
}

void xmp_push_subscript(XmpWriter *writer, StringList *section, const XmpSubscript *subscript, int flags) {
    if (subscript->kind == XMP_SUBSCRIPT_RANGE)
        flags |= (subscript->first ? 0 : ACCC_XMP_NO_FIRST) | (subscript->second ? 0 : ACCC_XMP_NO_LAST);
    else
        flags |= subscript->kind == XMP_SUBSCRIPT_STAR ? ACCC_XMP_OWN : ACCC_XMP_SINGLE;
    xmp_push_number(writer, section, flags);
    xmp_push(writer, section, subscript->first);
    xmp_push(writer, section, subscript->second);
    xmp_push(writer, section, subscript->step ? subscript->step : "1");
}

void xmp_push_loop_index(XmpWriter *writer, StringList *section) {
    for (int i = 0; i < 4; i++)
        xmp_push_number(writer, section, i ? 0 : ACCC_XMP_LOOP_INDEX);
}

int xmp_notation_flags(const XmpReference *reference) {
    bool is_nodes = reference->name.object && reference->name.object->kind == XMP_OBJECT_NODES;
    return reference->has_brackets ? ACCC_XMP_LENGTH | (is_nodes ? ACCC_XMP_FROM_ZERO : 0) : 0;
}

StringList xmp_section(XmpWriter *writer, const XmpReference *reference) {
    StringList section = {0};
    LIST_FOR (subscript, reference->subscripts)
        xmp_push_subscript(writer, &section, &subscript, xmp_notation_flags(reference));
    return section;
}

void xmp_write_location(XmpWriter *writer, Location loc) {
    XMP_CALL(writer, NULL, "accc_xmp_at", XMP_STRING(loc.file), XMP_WORD(xmp_number(writer, loc.line)));
}

void xmp_open_task(XmpWriter *writer, const XmpReference *on, StringList section) {
    const char *is_member = writer->language->new_words(writer, 0);
    XMP_CALL(writer, is_member, "accc_xmp_enter", xmp_object_argument(writer, on), XMP_WORDS(section));
    writer->language->open_if(writer, arena_format(writer->arena, "%s > 0", is_member));
    writer->language->defer(writer, "accc_xmp_leave");
}

const char *xmp_cyclic_index(XmpWriter *writer, const XmpAxis *axis, const char *index, const char *shift,
                             const char *period, const char *width) {
    const char *shifted = xmp_plus(writer, writer->language->as_word(writer, index), shift);
    const char *cycle = arena_format(writer->arena, "(%s / %s)", shifted, period);
    if (axis->has_unit_blocks)
        return cycle;
    return xmp_plus(writer, xmp_times(writer, cycle, width),
                    writer->language->apply(writer, XMP_MODULO, shifted, width));
}
