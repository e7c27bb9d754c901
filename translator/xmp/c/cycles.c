/* Loops over a cyclic dimension, without a division for each subscript. A node's iterations meet its elements at even
 * distances in its part, so the loop counts that distance beside its index:
 *
 *     for (i = 0; i < n; i++)   =>   for (i = (distance = 0, first); distance < count; distance++, i += period)
 *         a[i] = ...                     a[start + distance] = ...
 *
 * OpenACC and OpenMP cannot divide such a loop among threads. There the index itself counts the distance, and the body
 * has a new variable of its name:
 *
 *     for (i = 0; i < count; i++) { distance = i; { int i = first + distance * period; a[start + distance] = ... } } */
#include "translator/xmp/c/c_writer.h"

#include <ctype.h>
#include <string.h>

static bool is_number(const char *offset) {
    return offset && !offset[strspn(offset, "0123456789+- ")];
}

static bool pragma_has_name(const char *pragma, const char *name) {
    size_t length = strlen(name);
    for (const char *found = pragma; (found = strstr(found + 1, name));)
        if (!isalnum((unsigned char)found[-1]) && !isalnum((unsigned char)found[length]))
            return true;
    return false;
}

/* The new variable must stand inside the loops that may be collapsed with this one, so they must not need it. */
static bool can_hide_index(const XmpPlace *place, const XmpLoop *loop) {
    const XmpLoop *innermost = xmp_innermost_tight_loop(place, loop);
    for (const XmpLoop *level = innermost; level != loop; level = level->outer)
        if (!level->is_invariant)
            return false;
    const CLoop *outer = loop->source, *inner = innermost->source;
    CPhrase words = ((const CStatement *)place->source)->words;
    for (const CWord *word = words.first; word < words.end && word->span.begin < inner->node->begin; word++)
        if (word->span.begin > outer->node->begin && word->text[0] == '\n' && pragma_has_name(word->text, loop->index))
            return false;
    return !inner->has_loop_as_body && inner->node->kids[3]->has_exact_range;
}

static bool can_count(const XmpPlace *place, const XmpLoop *loop, XmpSubscript format) {
    if (format.kind != XMP_SUBSCRIPT_CYCLIC || !loop->is_invariant || loop->keeps_step)
        return false;
    if (place->has_parallel_loops)
        return !xmp_is_block_cyclic(format) && xmp_unit_step(loop) > 0 && can_hide_index(place, loop);
    return !xmp_is_block_cyclic(format) || xmp_unit_step(loop) > 0;
}

/* The loop of a place whose index is the subscript, and moves along the same dimension of the template; or NULL. */
static const XmpLoop *matching_loop(const XmpPlace *place, const CReference *reference, const XmpAxis *axis,
                                    const char *subscript) {
    const XmpObject *array = reference->variable->array;
    const XmpReference *on = &place->directive->on;
    if (place->directive->kind != XMP_LOOP || on->name.object != array->base ||
        (array->place->scope->parent && array->last_place->text.begin > place->text.begin))
        return NULL;
    const XmpTerm *index = xmp_loop_index(place, &on->subscripts.items[axis->target]);
    if (!index || strcmp(index->name, subscript) != 0 ||
        (!axis->has_unit_blocks && !(is_number(axis->offset) && strcmp(axis->offset, index->offset) == 0)))
        return NULL;
    LIST_FOR (loop, place->loops) {
        if (!loop->index || strcmp(loop->index, subscript) != 0 ||
            !can_count(place, loop, xmp_format_of(array->base, axis->target)))
            continue;
        const CLoop *own = loop->source;
        const Node *body = own->node->kids[3];
        size_t offset = reference->name->span.begin;
        if (offset >= body->begin && offset < body->end && !c_sets_name(body, subscript))
            return loop;
    }
    return NULL;
}

static const char *distance_of(CWriter *writer, CLoop *loop) {
    return loop->distance ? loop->distance : (loop->distance = c_new_name(writer));
}

const char *c_counted_index(CWriter *writer, const CReference *reference, const CDimension *dimension,
                            const char *subscript) {
    const XmpLoop *loop = NULL;
    for (const XmpPlace *place = reference->place; dimension->shift && place && !loop; place = place->parent)
        loop = matching_loop(place, reference, dimension->axis, subscript);
    if (!loop)
        return NULL;
    CLoop *own = loop->source;
    const char *start = NULL;
    LIST_FOR (known, own->starts)
        start = known.dimension == dimension ? known.name : start;
    if (!start) {
        start = c_new_name(writer);
        LIST_PUSH(writer->base.arena, own->starts, ((CStart){dimension, start}));
    }
    return xmp_plus(&writer->base, start, distance_of(writer, own));
}

/* The parts of a loop's header, in place of those that c_set_range wrote. */
typedef struct Header {
    const char *reset, *condition, *step; /* The condition may stay. */
} Header;

/* Through the runs of a block-cyclic dimension, and over the gaps between them. */
static Header header_for_runs(XmpWriter *base, const XmpLoop *loop, const XmpPart *part, const XmpRange *range) {
    const char *distance = ((const CLoop *)loop->source)->distance, *index = loop->index;
    const char *phase = c_language.apply(base, XMP_MODULO, xmp_minus(base, range->first, part->first), part->period);
    const char *first_run = xmp_keep(base, xmp_minus(base, part->width, phase)), *run = c_language.new_words(base, 0);
    const char *gap = xmp_keep(base, xmp_minus(base, part->period, part->width));
    return (Header){.reset = arena_format(base->arena, "%s = 0, %s = %s", distance, run, first_run),
                    .step = arena_format(base->arena, "%s++, %s++, %s += --%s ? 0 : (%s = %s, (__typeof__(%s))%s)",
                                         distance, index, index, run, run, part->width, index, gap)};
}

/* The distance ends the loop, since compilers vectorise only where the step of the counter is a constant. */
static Header header_for_even_steps(XmpWriter *base, const XmpLoop *loop, const XmpPart *part, const XmpRange *range) {
    const CLoop *own = loop->source;
    int unit = xmp_unit_step(loop);
    const char *stride =
        unit ? xmp_number(base, unit) : xmp_keep(base, arena_format(base->arena, "%s / %s", range->step, part->period));
    const char *end = xmp_keep(base, xmp_times(base, xmp_length(base, range->first, range->last, range->step), stride));
    return (Header){arena_format(base->arena, "%s = 0", own->distance),
                    arena_format(base->arena, "%s %c %s", own->distance, own->descends ? '>' : '<', end),
                    arena_format(base->arena, "%s += %s, %s += (__typeof__(%s))%s", own->distance, stride, loop->index,
                                 loop->index, range->step)};
}

static void count_with_index(CWriter *writer, const XmpPlace *place, const XmpLoop *loop, const XmpRange *range) {
    XmpWriter *base = &writer->base;
    const CLoop *own = loop->source;
    const char *last = xmp_keep(base, xmp_minus(base, xmp_length(base, range->first, range->last, range->step), "1"));
    c_set_range(base, loop, &(XmpRange){"0", last, NULL});
    const char *type = c_index_type(base, loop);
    c_enclose_body(writer, xmp_innermost_tight_loop(place, loop),
                   arena_format(base->arena, "{ const AcccXmpWord %s = %s; { %s %s = (%s)(%s + %s * %s); (void)%s;",
                                own->distance, loop->index, type, loop->index, type, range->first, own->distance,
                                range->step, loop->index));
}

bool c_follow_cycles(XmpWriter *base, const XmpPlace *place, const XmpLoop *loop, XmpDimension along,
                     const XmpRange *range) {
    XmpSubscript format = xmp_format_of(along.on->name.object, along.number);
    if (!can_count(place, loop, format))
        return false;
    CWriter *writer = c_writer(base);
    CLoop *own = loop->source;
    LIST_FOR (start, own->starts)
        c_write(writer, "const AcccXmpWord %s = %s;", start.name, c_local_index(writer, start.dimension, range->first));
    if (place->has_parallel_loops) {
        if (own->starts.count)
            count_with_index(writer, place, loop, range);
        return own->starts.count;
    }
    XmpPart part = xmp_part(base, along);
    c_write(writer, "AcccXmpWord %s;", distance_of(writer, own));
    Header header = (xmp_is_block_cyclic(format) ? header_for_runs : header_for_even_steps)(base, loop, &part, range);
    c_set_range(base, loop, range);
    CPhrase first = c_phrase_of(writer->outline, own->form.first);
    c_replace(first, arena_format(base->arena, "(%s, %s)", header.reset, c_render(base->arena, first)));
    if (header.condition)
        c_replace(c_phrase_of(writer->outline, own->node->kids[1]), header.condition);
    c_replace(c_phrase_of(writer->outline, own->node->kids[2]), header.step);
    return true;
}
