/* The loop directive. Each loop keeps its global index and gets this node's bounds:
 *
 *     loop on t[i]                       if (this node takes part) {
 *     for (i = 1; i < n; i++) ...   =>       first, last = this node's share of 1 to n - 1
 *                                            for (i = first; i <= last; i++) ...
 *                                        }
 *
 * Where bounds cannot say which iterations are this node's, the body starts with a test. */
#include "translator/xmp/calls/code.h"

#include <string.h>

typedef struct Nest {
    XmpWriter *writer;
    const XmpPlace *place;
    Map tests;      /* From a loop to the condition under which an iteration runs. */
    Map in_margins; /* From a loop to the condition under which its index is in the margin. */
    XmpSplitRange split;
} Nest;

const XmpLoop *xmp_innermost_tight_loop(const XmpPlace *place, const XmpLoop *loop) {
    LIST_FOR (inner, place->loops)
        if (inner->outer == loop && inner->is_tight)
            loop = inner;
    return loop;
}

/* A test between two loops would keep OpenACC and OpenMP from collapsing them. */
static void add_test(Nest *nest, const XmpLoop *loop, const char *test) {
    if (nest->place->has_parallel_loops)
        loop = xmp_innermost_tight_loop(nest->place, loop);
    if (test)
        map_put(nest->writer->arena, &nest->tests, loop,
                (void *)xmp_both(nest->writer, map_get(&nest->tests, loop), test));
}

const char *xmp_loop_step(XmpWriter *writer, const XmpLoop *loop) {
    const char *step = loop->step.spelling ? xmp_word_of(writer, &loop->step) : "1";
    return loop->subtracts_step ? xmp_minus(writer, "0", step) : step;
}

static XmpRange global_range(XmpWriter *writer, const XmpLoop *loop) {
    const XmpLanguage *language = writer->language;
    const char *bound = language->as_word(writer, language->text_of(writer, &loop->bound));
    return (XmpRange){language->as_word(writer, language->text_of(writer, &loop->first)),
                      xmp_plus(writer, bound, xmp_number(writer, loop->bound_offset)), xmp_loop_step(writer, loop)};
}

int xmp_unit_step(const XmpLoop *loop) {
    const char *step = loop->step.spelling ? loop->step.spelling : "1";
    int sign = (strcmp(step, "1") == 0) - (strcmp(step, "-1") == 0);
    return loop->subtracts_step ? -sign : sign;
}

static const char *index_of(XmpWriter *writer, const XmpLoop *loop) {
    return writer->language->as_word(writer, loop->index);
}

/* Of a loop whose step is 1 or -1: the part of a range that lies from `low` to `high`. */
static XmpRange clip(XmpWriter *writer, const XmpLoop *loop, XmpRange range, const char *low, const char *high) {
    if (xmp_unit_step(loop) > 0)
        return (XmpRange){xmp_extreme(writer, XMP_MAX, range.first, low),
                          xmp_extreme(writer, XMP_MIN, range.last, high), NULL};
    return (XmpRange){xmp_extreme(writer, XMP_MIN, range.first, high), xmp_extreme(writer, XMP_MAX, range.last, low),
                      NULL};
}

static void distribute_varying(Nest *nest, const XmpLoop *loop, XmpDimension along) {
    XmpWriter *writer = nest->writer;
    XmpPart part = xmp_part(writer, along);
    if (!xmp_unit_step(loop)) {
        add_test(nest, loop, xmp_is_owned(writer, &part, index_of(writer, loop)));
        return;
    }
    XmpRange own = clip(writer, loop, global_range(writer, loop), part.first, part.last);
    writer->language->set_range(writer, loop, &own);
    add_test(nest, loop, xmp_is_in_cycle(writer, &part, index_of(writer, loop)));
}

/* A node's own iterations, widened by `below` and `above`, but not past the loop's bounds unless it is unbound. */
static XmpRange widen(XmpWriter *writer, XmpRange all, XmpRange own, XmpBounds by, bool is_unbound) {
    const char *first = xmp_minus(writer, own.first, by.lower), *last = xmp_plus(writer, own.last, by.upper);
    if (!is_unbound) {
        first = xmp_extreme(writer, XMP_MAX, first, all.first);
        last = xmp_extreme(writer, XMP_MIN, last, all.last);
    }
    XmpRange wide = {xmp_keep(writer, "1"), NULL, NULL};
    wide.last = xmp_keep(writer, "0");
    writer->language->open_if(writer, arena_format(writer->arena, "%s <= %s", own.first, own.last));
    writer->language->assign(writer, wide.first, first);
    writer->language->assign(writer, wide.last, last);
    writer->language->close_if(writer);
    return wide;
}

static XmpBounds limit_widths(XmpWriter *writer, XmpOperator which, XmpBounds widths) {
    return (XmpBounds){xmp_extreme(writer, which, widths.lower, "0"), xmp_extreme(writer, which, widths.upper, "0")};
}

/* A margin is what lies between the node's own iterations and the widened ones, whichever are more. */
static XmpRange apply_widths(Nest *nest, const XmpLoop *loop, const XmpSubscript *width, XmpRange all, XmpRange own) {
    XmpWriter *writer = nest->writer;
    XmpBounds widths = {xmp_word(writer, width->first), xmp_word(writer, width->second)};
    if (nest->place->directive->extent == XMP_EXPAND)
        return widen(writer, all, own, widths, width->is_unbound);
    XmpRange core = widen(writer, all, own, limit_widths(writer, XMP_MIN, widths), true);
    const char *index = index_of(writer, loop);
    const char *is_outside =
        writer->language->apply(writer, XMP_OR, arena_format(writer->arena, "%s < %s", index, core.first),
                                arena_format(writer->arena, "%s > %s", index, core.last));
    map_put(writer->arena, &nest->in_margins, loop, (void *)is_outside);
    return widen(writer, all, own, limit_widths(writer, XMP_MAX, widths), width->is_unbound);
}

static void distribute_invariant(Nest *nest, const XmpLoop *loop, XmpDimension along) {
    XmpWriter *writer = nest->writer;
    const XmpDirective *directive = nest->place->directive;
    XmpRange all = global_range(writer, loop), own = xmp_narrow(writer, along, all);
    if (directive->extent == XMP_EXPAND || directive->extent == XMP_MARGIN)
        own = apply_widths(nest, loop, &directive->widths.items[along.number], all, own);
    if (xmp_is_split_loop(nest->place) && along.number == along.on->name.object->split_dimension)
        nest->split = (XmpSplitRange){{own.first, own.last, all.step}, along.offset};
    if (writer->language->follow_cycles && writer->language->follow_cycles(writer, nest->place, loop, along, &own))
        return;
    writer->language->set_range(writer, loop, &own);
    add_test(nest, loop, xmp_narrowed_test(writer, along, index_of(writer, loop)));
}

static bool has_margin_inside(const Nest *nest, const XmpLoop *loop) {
    LIST_FOR (inner, nest->place->loops)
        for (const XmpLoop *outer = inner->outer; outer && map_get(&nest->in_margins, inner); outer = outer->outer)
            if (outer == loop)
                return true;
    return false;
}

static void test_margins(Nest *nest) {
    LIST_FOR (loop, nest->place->loops) {
        const char *test = map_get(&nest->in_margins, loop);
        if (!test || has_margin_inside(nest, loop))
            continue;
        for (const XmpLoop *outer = loop->outer; outer; outer = outer->outer)
            if (map_get(&nest->in_margins, outer))
                test = nest->writer->language->apply(nest->writer, XMP_OR, test, map_get(&nest->in_margins, outer));
        add_test(nest, loop, test);
    }
}

static void distribute_dimension(Nest *nest, int dimension) {
    XmpWriter *writer = nest->writer;
    const XmpPlace *place = nest->place;
    const XmpReference *on = &place->directive->on;
    const XmpSubscript *subscript = &on->subscripts.items[dimension];
    const XmpTerm *index = xmp_loop_index(place, subscript);
    XmpDimension along = {on, dimension, index ? xmp_word(writer, index->offset) : NULL};
    if (!index && place->is_in_compute_region && subscript->kind == XMP_SUBSCRIPT_SINGLE) {
        XmpPart part = xmp_part(writer, along);
        add_test(nest, place->loops.items[0], xmp_is_owned(writer, &part, xmp_word(writer, subscript->first)));
    }
    bool is_cyclic = xmp_format_of(on->name.object, dimension).kind == XMP_SUBSCRIPT_CYCLIC;
    LIST_FOR (loop, place->loops) {
        if (!index || !loop->index || strcmp(loop->index, index->name) != 0)
            continue;
        if (loop->is_invariant && !(is_cyclic && loop->keeps_step))
            distribute_invariant(nest, loop, along);
        else
            distribute_varying(nest, loop, along);
    }
}

static void write_nest(XmpWriter *writer, const XmpPlace *place) {
    Nest nest = {.writer = writer, .place = place};
    for (int dimension = 0; dimension < place->directive->on.subscripts.count; dimension++)
        distribute_dimension(&nest, dimension);
    test_margins(&nest);
    LIST_FOR (loop, place->loops)
        if (map_get(&nest.tests, loop))
            writer->language->skip_unless(writer, loop, map_get(&nest.tests, loop));
    if (xmp_is_split_loop(place)) {
        xmp_write_on_sides(writer, place, nest.split);
        return;
    }
    if (!place->is_in_compute_region)
        XMP_CALL(writer, NULL, "accc_xmp_iterate", XMP_NO_ARGUMENTS);
    xmp_write_inside(writer, place);
}

/* The loop may change what its other subscripts are computed from, and the reduction needs them again. */
static StringList loop_section(XmpWriter *writer, const XmpPlace *place) {
    const XmpReference *on = &place->directive->on;
    StringList section = {0};
    LIST_FOR (subscript, on->subscripts) {
        if (xmp_loop_index(place, &subscript)) {
            xmp_push_loop_index(writer, &section);
            continue;
        }
        if (subscript.first && place->directive->reductions.count)
            subscript.first = xmp_keep(writer, xmp_word(writer, subscript.first));
        xmp_push_subscript(writer, &section, &subscript, xmp_notation_flags(on));
    }
    return section;
}

void xmp_write_loop(XmpWriter *writer, const XmpPlace *place) {
    xmp_write_kept_numbers(writer, place);
    if (place->is_in_compute_region) {
        write_nest(writer, place);
        return;
    }
    /* Under peel_and_wait, waiting first is one of the orders that the iterations may take. */
    xmp_write_waits(writer, place->directive);
    StringList section = loop_section(writer, place);
    xmp_begin_loop_reductions(writer, place);
    xmp_open_task(writer, &place->directive->on, section);
    write_nest(writer, place);
    writer->language->close_if(writer);
    xmp_end_loop_reductions(writer, place, section);
}
