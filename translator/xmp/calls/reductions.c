/* The reduction directive, and the reduction clause of a loop. */
#include "translator/xmp/calls/code.h"

#include <string.h>

int xmp_operator_code(const XmpReduction *reduction) {
    static const int codes[REDUCTION_OPERATOR_COUNT] = {
        [REDUCTION_ADD] = ACCC_XMP_SUM,         [REDUCTION_MULTIPLY] = ACCC_XMP_PRODUCT,
        [REDUCTION_MAX] = ACCC_XMP_MAX,         [REDUCTION_MIN] = ACCC_XMP_MIN,
        [REDUCTION_BIT_AND] = ACCC_XMP_BIT_AND, [REDUCTION_BIT_OR] = ACCC_XMP_BIT_OR,
        [REDUCTION_BIT_XOR] = ACCC_XMP_BIT_XOR, [REDUCTION_AND] = ACCC_XMP_AND,
        [REDUCTION_OR] = ACCC_XMP_OR,           [REDUCTION_EQUIVALENT] = ACCC_XMP_EQUIVALENT};
    bool is_max = reduction->operation == REDUCTION_MAX;
    if (reduction->places.count && reduction->place == XMP_LAST_PLACE)
        return is_max ? ACCC_XMP_LAST_MAX : ACCC_XMP_LAST_MIN;
    if (reduction->places.count)
        return is_max ? ACCC_XMP_FIRST_MAX : ACCC_XMP_FIRST_MIN;
    bool is_logical = reduction->data.name.variable->element == XMP_LOGICAL;
    return is_logical && reduction->operation == REDUCTION_BIT_XOR ? ACCC_XMP_NOT_EQUIVALENT
                                                                   : codes[reduction->operation];
}

/* The runtime keeps the addresses of those that have places, or live on the device. */
static XmpArgument data_of(const XmpReduction *reduction, int flags) {
    return XMP_DATA(&reduction->data, flags || reduction->places.count);
}

static void begin(XmpWriter *writer, const XmpReduction *reduction, int flags) {
    XMP_CALL(writer, NULL, "accc_xmp_reduction_begin", data_of(reduction, flags), XMP_REDUCED(writer, reduction),
             XMP_WORD(xmp_number(writer, flags)));
}

/* With a `step`, it is an index that breaks ties. */
static void name_place(XmpWriter *writer, const XmpReference *place, const char *step) {
    XMP_CALL(writer, NULL, "accc_xmp_reduction_place", XMP_DATA(place, true),
             XMP_WORD(step ? xmp_type_code(writer, place->name.variable) : xmp_number(writer, ACCC_XMP_BYTES)),
             XMP_WORD(xmp_bytes_of(writer, place)), XMP_WORD(step ? step : "0"));
}

static void reduce_with_places(XmpWriter *writer, const XmpDirective *directive, const XmpReduction *reduction,
                               int flags) {
    if (directive->on.name.text)
        xmp_open_task(writer, &directive->on, xmp_section(writer, &directive->on));
    begin(writer, reduction, flags & ~ACCC_XMP_ASYNC);
    LIST_FOR (place, reduction->places)
        name_place(writer, &place, NULL);
    XMP_CALL(writer, NULL, "accc_xmp_reduction_end", data_of(reduction, flags), XMP_OBJECT(NULL),
             XMP_WORDS((StringList){0}));
    if (directive->on.name.text)
        writer->language->close_if(writer);
}

void xmp_write_reduction(XmpWriter *writer, const XmpDirective *directive, int flags, const char *id) {
    LIST_FOR (reduction, directive->reductions) {
        if (reduction.places.count)
            reduce_with_places(writer, directive, &reduction, flags);
        else
            XMP_CALL(writer, NULL, "accc_xmp_reduce", data_of(&reduction, flags), XMP_REDUCED(writer, &reduction),
                     xmp_object_argument(writer, &directive->on), XMP_WORDS(xmp_section(writer, &directive->on)),
                     XMP_WORD(xmp_number(writer, flags)), XMP_WORD(id));
    }
}

static bool is_copy_of_index(const XmpLoop *loop, const XmpReference *place) {
    LIST_FOR (name, loop->copies)
        if (strcmp(name, place->name.text) == 0)
            return true;
    return false;
}

static bool can_break_ties(const XmpReference *place) {
    const XmpVariable *variable = place->name.variable;
    return !variable->dimensions.count && (variable->element == XMP_SIGNED || variable->element == XMP_UNSIGNED);
}

/* Only the sign matters, and a step that varies cannot be computed before the loop. */
static const char *direction_of(XmpWriter *writer, const XmpLoop *loop) {
    if (loop->is_invariant)
        return xmp_loop_step(writer, loop);
    return xmp_number(writer, loop->subtracts_step ? -1 : 1);
}

/* Places that the body is not seen to set to an index, such as i * n + j, rise with the iterations as a rule. */
static void name_loop_places(XmpWriter *writer, const XmpPlace *nest, const XmpReduction *reduction) {
    Map named = {0};
    const XmpReference *places = reduction->places.items;
    LIST_FOR (loop, nest->loops) {
        for (const XmpReference *place = places; place < places + reduction->places.count; place++) {
            if (!map_get(&named, place) && can_break_ties(place) && is_copy_of_index(loop, place)) {
                name_place(writer, place, direction_of(writer, loop));
                map_put(writer->arena, &named, place, &named);
            }
        }
    }
    for (const XmpReference *place = places; place < places + reduction->places.count; place++)
        if (!map_get(&named, place))
            name_place(writer, place, can_break_ties(place) ? direction_of(writer, nest->loops.items[0]) : NULL);
}

static int loop_flags(const XmpPlace *place) {
    return place->directive->has_acc ? ACCC_XMP_ON_DEVICE : 0;
}

void xmp_begin_loop_reductions(XmpWriter *writer, const XmpPlace *place) {
    LIST_FOR (reduction, place->directive->reductions) {
        begin(writer, &reduction, loop_flags(place));
        if (reduction.places.count)
            name_loop_places(writer, place, &reduction);
    }
}

void xmp_end_loop_reductions(XmpWriter *writer, const XmpPlace *place, StringList section) {
    const XmpDirective *directive = place->directive;
    if (directive->reductions.count)
        xmp_write_location(writer, directive->loc);
    for (int i = directive->reductions.count - 1; i >= 0; i--)
        XMP_CALL(writer, NULL, "accc_xmp_reduction_end", data_of(&directive->reductions.items[i], loop_flags(place)),
                 xmp_object_argument(writer, &directive->on), XMP_WORDS(section));
}
