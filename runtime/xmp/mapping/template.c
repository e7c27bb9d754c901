/* The directives template, distribute and template_fix. */
#include "runtime/xmp/mapping/object.h"

#include <assert.h>
#include <stdlib.h>

Object *accc_xmp_template(const char *name, Word rank) {
    return object_new(OBJECT_TEMPLATE, name, rank, NULL);
}

static void settle_width(Object *template, int d) {
    Dimension *dimension = &template->dimensions[d];
    Word length = interval_length(dimension->bounds);
    Word format = template->formats[d];
    if (format == ACCC_XMP_BLOCK_OF || format == ACCC_XMP_CYCLIC_OF)
        dimension->width = template->widths[d];
    else
        dimension->width = format == ACCC_XMP_CYCLIC ? 1 : larger(divide_up(length, dimension->parts), 1);
    if (dimension->width < 1)
        stop("template '%s' cannot be distributed in blocks of %lld", template->name, dimension->width);
    if (format == ACCC_XMP_BLOCK_OF && dimension->width < divide_up(length, dimension->parts))
        stop("block(%lld) on %d nodes does not cover the %lld elements of template '%s'", dimension->width,
             dimension->parts, length, template->name);
    if (format == ACCC_XMP_GBLOCK && dimension->starts[dimension->parts] != length)
        stop("the gblock sizes add up to %lld, but template '%s' has %lld elements there",
             dimension->starts[dimension->parts], template->name, length);
}

static void fix_if_complete(Object *template) {
    template->is_fixed = template->has_bounds &&template->nodes;
    for (int d = 0; d < template->rank; d++)
        if (template->formats[d] == ACCC_XMP_GBLOCK && !template->dimensions[d].starts)
            template->is_fixed = false;
    for (int d = 0; template->is_fixed && d < template->rank; d++)
        settle_width(template, d);
}

static _Noreturn void stop_for_second_fix(const Object *template) {
    stop("template '%s' has already been fixed", template->name);
}

void accc_xmp_template_bounds(Object *template, const Word *bounds) {
    for (int d = 0; d < template->rank; d++) {
        Dimension *dimension = &template->dimensions[d];
        Interval wanted = {bounds[2 * d], bounds[2 * d + 1]};
        if (template->is_fixed && (wanted.lower != dimension->bounds.lower || wanted.upper != dimension->bounds.upper))
            stop_for_second_fix(template);
        dimension->bounds = dimension->dealt = wanted;
    }
    template->has_bounds = true;
    fix_if_complete(template);
}

void accc_xmp_distribute(Object *template, Object *nodes, const Word *formats) {
    static const Format kinds[] = {
        [ACCC_XMP_WHOLE] = FORMAT_WHOLE,   [ACCC_XMP_BLOCK] = FORMAT_BLOCK,      [ACCC_XMP_BLOCK_OF] = FORMAT_BLOCK,
        [ACCC_XMP_CYCLIC] = FORMAT_CYCLIC, [ACCC_XMP_CYCLIC_OF] = FORMAT_CYCLIC, [ACCC_XMP_GBLOCK] = FORMAT_GBLOCK};
    object_require_fixed(nodes);
    object_retain(nodes);
    accc_xmp_release(template->parent);
    template->parent = template->nodes = nodes;
    int axis = 0;
    for (int d = 0; d < template->rank; d++) {
        Dimension *dimension = &template->dimensions[d];
        template->formats[d] = formats[2 * d];
        template->widths[d] = formats[2 * d + 1];
        dimension->format = kinds[formats[2 * d]];
        dimension->node_axis = dimension->format == FORMAT_WHOLE ? NO_AXIS : axis++;
        if (axis > nodes->rank)
            stop("template '%s' has more distributed dimensions than nodes '%s' has", template->name, nodes->name);
        dimension->parts = dimension->format == FORMAT_WHOLE ? 1 : nodes->dimensions[dimension->node_axis].parts;
    }
    fix_if_complete(template);
}

void accc_xmp_gblock(Object *template, Word d, const void *sizes, Word bytes, Word count) {
    assert(template->nodes);
    Dimension *dimension = &template->dimensions[d];
    if (count >= 0 && count < dimension->parts)
        stop("gblock has %lld sizes for %d nodes", count, dimension->parts);
    const Arithmetic *integers = arithmetic_of((ElementType){ACCC_XMP_SIGNED, bytes});
    bool is_repeated = dimension->starts;
    if (!is_repeated)
        dimension->starts = new_zeroed(dimension->parts + 1, sizeof(Word));
    for (int part = 0; part < dimension->parts; part++) {
        Word size = (Word)integers->load((const char *)sizes + part * bytes);
        if (size < 0)
            stop("gblock has the negative size %lld", size);
        if (is_repeated && dimension->starts[part + 1] != dimension->starts[part] + size)
            stop_for_second_fix(template);
        dimension->starts[part + 1] = dimension->starts[part] + size;
    }
    fix_if_complete(template);
}
