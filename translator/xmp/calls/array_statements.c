/* Array assignments. Each dimension of the left side gets a counter, which runs over the indices of the template
 * dimension that it is paired with, if any, so that it can be narrowed like the index of a loop. */
#include "translator/xmp/calls/code.h"

typedef struct Statement {
    XmpWriter *writer;
    XmpAccess *target;
    XmpReference on;          /* It names nothing if every node does all the work. */
    const XmpObject *aligned; /* The left side, if it is aligned with `on`. */
    /* For each dimension that the left side's subscripts leave. */
    struct {
        int dimension, on_dimension; /* The latter is -1 if there is none. */
        const char *length, *position;
    } ranges[XMP_RANK_LIMIT];
    int range_count;
} Statement;

static bool is_range(const XmpAccess *access, int dimension) {
    return !access->subscripts.count || access->subscripts.items[dimension].is_range;
}

XmpExtent xmp_extent_of(XmpWriter *writer, const XmpAccess *access, int dimension) {
    const XmpAccessSubscript *subscript =
        access->subscripts.count ? &access->subscripts.items[dimension] : &(XmpAccessSubscript){0};
    XmpBounds bounds = access->variable->dimensions.items[dimension];
    const char *first = xmp_word_of(writer, &subscript->first), *second = xmp_word_of(writer, &subscript->second);
    XmpExtent extent = {first ? first : xmp_word(writer, bounds.lower), "1", xmp_word_of(writer, &subscript->step)};
    if (!is_range(access, dimension))
        return extent;
    if (!extent.first || (!second && !bounds.upper)) {
        diag_error(writer->diagnostics, access->loc, "the size of '%s' is not known, so its section must give it",
                   access->variable->name);
        return (XmpExtent){"0", "0", NULL};
    }
    extent.length =
        second && access->has_brackets
            ? second
            : xmp_length(writer, extent.first, second ? second : xmp_word(writer, bounds.upper), extent.step);
    return extent;
}

/* Without a directive, or a section in it, an aligned left side is computed by its owners. */
static void complete_on(Statement *statement, const XmpDirective *directive) {
    XmpWriter *writer = statement->writer;
    const XmpObject *array = statement->target->variable->array;
    XmpReference *on = &statement->on;
    *on = (XmpReference){directive->on.name, directive->on.has_brackets, {0}};
    if (!on->name.object && array)
        on->name.object = array->base;
    statement->aligned = array && array->base == on->name.object ? array : NULL;
    for (int i = 0; on->name.object && i < on->name.object->rank; i++)
        LIST_PUSH(writer->arena, on->subscripts,
                  directive->on.subscripts.count ? directive->on.subscripts.items[i]
                                                 : (XmpSubscript){.kind = XMP_SUBSCRIPT_RANGE});
    if (!array || !statement->aligned)
        return;
    for (int i = 0; i < array->rank; i++) {
        XmpSubscript *paired = array->axes[i].target < 0 ? NULL : &on->subscripts.items[array->axes[i].target];
        if (paired && !is_range(statement->target, i) && paired->kind == XMP_SUBSCRIPT_RANGE)
            *paired = (XmpSubscript){.first = xmp_plus(writer, xmp_extent_of(writer, statement->target, i).first,
                                                       xmp_axis_offset(writer, array, i))};
    }
}

/* By the alignment if there is one, and else in order. */
static bool pair_ranges(Statement *statement, Location loc) {
    const XmpSubscriptList *on = &statement->on.subscripts;
    int next = 0;
    for (int i = 0; i < statement->target->variable->dimensions.count; i++) {
        if (!is_range(statement->target, i))
            continue;
        while (next < on->count && on->items[next].kind != XMP_SUBSCRIPT_RANGE)
            next++;
        int paired = statement->aligned ? statement->aligned->axes[i].target : next++;
        bool is_paired = paired >= 0 && paired < on->count && on->items[paired].kind == XMP_SUBSCRIPT_RANGE;
        statement->ranges[statement->range_count].dimension = i;
        statement->ranges[statement->range_count++].on_dimension = is_paired ? paired : -1;
    }
    int on_rank = 0;
    LIST_FOR (subscript, *on)
        on_rank += subscript.kind == XMP_SUBSCRIPT_RANGE;
    if (statement->aligned || !on->count || on_rank == statement->range_count)
        return true;
    diag_error(statement->writer->diagnostics, loc, "the section of '%s' has rank %d, but the left side has rank %d",
               statement->on.name.text, on_rank, statement->range_count);
    return false;
}

static StringList section_of(const Statement *statement) {
    StringList section = {0};
    LIST_FOR (subscript, statement->on.subscripts) {
        bool is_paired = false;
        for (int i = 0; i < statement->range_count; i++)
            is_paired |= statement->ranges[i].on_dimension == subscript_index;
        if (is_paired)
            xmp_push_loop_index(statement->writer, &section);
        else
            xmp_push_subscript(statement->writer, &section, &subscript, xmp_notation_flags(&statement->on));
    }
    return section;
}

static void conform(XmpWriter *writer, const char *length, const char *other) {
    XMP_CALL(writer, NULL, "accc_xmp_conform", XMP_WORD(length), XMP_WORD(other));
}

/* The indices of `on` that go with a range of the left side. */
static XmpExtent on_extent(const Statement *statement, int dimension, XmpDimension along, XmpExtent left) {
    XmpWriter *writer = statement->writer;
    const XmpSubscript *given = &along.on->subscripts.items[along.number];
    XmpExtent extent = {xmp_word(writer, given->first), left.length, xmp_word(writer, given->step)};
    if (!extent.first && statement->aligned) {
        extent.first = xmp_plus(writer, left.first, xmp_axis_offset(writer, statement->aligned, dimension));
        extent.step = left.step;
    } else if (!extent.first) {
        extent.first = xmp_lower_bound(writer, along);
    } else if (given->second) {
        const char *second = xmp_word(writer, given->second);
        conform(writer, left.length,
                along.on->has_brackets ? second : xmp_length(writer, extent.first, second, extent.step));
    }
    return extent;
}

static void add_counter(Statement *statement, XmpSweep *sweep, int range) {
    XmpWriter *writer = statement->writer;
    int dimension = statement->ranges[range].dimension;
    XmpDimension along = {&statement->on, statement->ranges[range].on_dimension, NULL};
    XmpExtent left = xmp_extent_of(writer, statement->target, dimension);
    left.length = statement->ranges[range].length = xmp_keep(writer, left.length);
    XmpExtent counted =
        along.number < 0 ? (XmpExtent){"0", left.length, NULL} : on_extent(statement, dimension, along, left);
    const char *first = xmp_keep(writer, counted.first), *step = counted.step ? xmp_keep(writer, counted.step) : NULL;
    XmpCounter counter = {writer->language->new_words(writer, 0),
                          {first, xmp_plus(writer, first, xmp_times(writer, xmp_minus(writer, left.length, "1"), step)),
                           step ? step : "1"}};
    if (along.number >= 0) {
        XmpRange own = xmp_narrow(writer, along, counter.range);
        counter.range = (XmpRange){own.first, own.last, own.step ? own.step : counter.range.step};
        sweep->condition = xmp_both(writer, sweep->condition, xmp_narrowed_test(writer, along, counter.name));
    }
    const char *distance = xmp_minus(writer, counter.name, first);
    statement->ranges[range].position = step ? arena_format(writer->arena, "(%s / %s)", distance, step) : distance;
    LIST_PUSH(writer->arena, sweep->counters, counter);
}

static void set_element(const Statement *statement, XmpAccess *access) {
    XmpWriter *writer = statement->writer;
    for (int dimension = 0, range = 0; dimension < access->variable->dimensions.count; dimension++) {
        XmpExtent extent = xmp_extent_of(writer, access, dimension);
        const char *index = xmp_keep(writer, extent.first);
        if (is_range(access, dimension)) {
            if (access != statement->target)
                conform(writer, statement->ranges[range].length, extent.length);
            const char *step = extent.step ? xmp_keep(writer, extent.step) : NULL;
            index = xmp_plus(writer, index, xmp_times(writer, statement->ranges[range++].position, step));
        }
        LIST_PUSH(writer->arena, access->element, index);
    }
}

static bool is_same_section(const XmpAccess *target, const XmpAccess *operand) {
    if (target->subscripts.count != operand->subscripts.count)
        return false;
    LIST_FOR (left, target->subscripts) {
        const XmpAccessSubscript *right = &operand->subscripts.items[left_index];
        if (left.is_range != right->is_range || !xmp_spelt_alike(left.first.spelling, right->first.spelling) ||
            !xmp_spelt_alike(left.step.spelling, right->step.spelling))
            return false;
    }
    return true;
}

/* Aligned arrays share storage only as a whole, and then have the same bounds. */
static void note_overlap(Arena *arena, XmpSweep *sweep, const XmpAccess *target, const XmpAccess *operand) {
    const XmpVariable *stored = target->variable, *read = operand->variable;
    if (stored == read) {
        sweep->own_operand_count++;
        sweep->may_overlap |= !is_same_section(target, operand);
    } else if (stored->storage == XMP_DECLARED && read->storage == XMP_DECLARED) {
        return;
    } else if (!stored->array && !read->array) {
        sweep->may_overlap = true;
    } else if (stored->array && read->array && !is_same_section(target, operand)) {
        LIST_PUSH(arena, sweep->aliases, read);
    }
}

void xmp_write_array_statement(XmpWriter *writer, const XmpPlace *place) {
    const XmpAssignment *assignment = place->assignment;
    Statement statement = {.writer = writer, .target = assignment->target};
    complete_on(&statement, place->directive);
    if (!pair_ranges(&statement, place->directive->loc))
        return;
    if (statement.on.name.object)
        xmp_open_task(writer, &statement.on, section_of(&statement));
    XmpSweep sweep = {0};
    for (int range = 0; range < statement.range_count; range++)
        add_counter(&statement, &sweep, range);
    set_element(&statement, assignment->target);
    LIST_FOR (operand, assignment->operands) {
        set_element(&statement, operand);
        note_overlap(writer->arena, &sweep, assignment->target, operand);
    }
    writer->language->sweep(writer, place, &sweep);
    if (statement.on.name.object)
        writer->language->close_if(writer);
}
