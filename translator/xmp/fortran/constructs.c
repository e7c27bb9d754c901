/* The statements that directives govern: loops, array assignments, and jumps out of either or of a task. */
#include "translator/xmp/fortran/fortran_writer.h"

static const FXmpPlace *lines_of(const XmpPlace *place) {
    return place->source;
}

void fw_put_before(XmpWriter *writer, const XmpPlace *place) {
    FortranWriter *w = fortran_writer(writer);
    StringList *deferred = ARENA_NEW(w->arena, StringList);
    LIST_FOR (function, w->open_ifs)
        if (function)
            LIST_PUSH(w->arena, *deferred, function);
    map_put(w->arena, &w->deferred, place, deferred);
    fw_append(w, &changes_of(w, lines_of(place)->first)->before);
}

/* An assignment may be the last statement of a labelled loop. */
void fw_put_after(XmpWriter *writer, const XmpPlace *place) {
    FortranWriter *w = fortran_writer(writer);
    LineChanges *last = changes_of(w, lines_of(place)->last);
    fw_append(w, place->assignment ? &last->postlude : &last->after);
}

void fw_remove_statement(XmpWriter *writer, const XmpPlace *place) {
    changes_of(fortran_writer(writer), lines_of(place)->last)->is_removed = true;
}

void fw_leave_constructs(FortranWriter *w, const FXmpLine *line) {
    if (line->lands_in == line->inside)
        return;
    const StringList *here = map_get(&w->deferred, line->inside);
    const StringList *there = line->lands_in ? map_get(&w->deferred, line->lands_in) : NULL;
    for (int i = here->count - 1; i >= (there ? there->count : 0); i--)
        fw_statement(w, "call %s()", here->items[i]);
    fw_prepend(w, &changes_of(w, line)->prelude);
}

static const char *as_index(FortranWriter *w, const FXmpLoop *loop, const char *word) {
    return arena_format(w->arena, FXMP_PREFIX "int(%s, %d)", word, loop->kind);
}

void fw_set_range(XmpWriter *writer, const XmpLoop *loop, const XmpRange *range) {
    FortranWriter *w = fortran_writer(writer);
    const FXmpLoop *source = loop->source;
    const char *separator = source->is_concurrent ? ":" : ", ";
    const char *step = range->step           ? as_index(w, source, range->step)
                       : loop->step.spelling ? fw_render(w, loop->step.span)
                                             : NULL;
    fw_replace(w, source->range,
               arena_format(w->arena, "%s%s%s%s%s", as_index(w, source, range->first), separator,
                            as_index(w, source, range->last), step ? separator : "", step ? step : ""));
}

void fw_skip_unless(XmpWriter *writer, const XmpLoop *loop, const char *condition) {
    FortranWriter *w = fortran_writer(writer);
    const FXmpLoop *source = loop->source;
    LIST_PUSH(w->arena, changes_of(w, source->line)->after,
              ((NewStatement){arena_format(w->arena, "if (.not. (%s)) cycle", condition), NULL}));
}

static void replace_by_element(FortranWriter *w, const XmpAccess *access) {
    const FXmpAccess *source = access->source;
    StringList indices = {0};
    LIST_FOR (index, access->element)
        LIST_PUSH(w->arena, indices,
                  access->variable->array ? fw_local_index(w, access->variable->array, index_index, index) : index);
    if (indices.count)
        fw_replace(w, source->span, arena_format(w->arena, "%s(%s)", source->name, fw_join(w, indices)));
}

/* `position` counts the iterations that run, unless it is NULL. */
static void write_nest(FortranWriter *w, const XmpSweep *sweep, const char *position, const char *left,
                       const char *right) {
    if (position)
        fw_statement(w, "%s = 0", position);
    for (int i = sweep->counters.count - 1; i >= 0; i--) {
        const XmpCounter *counter = &sweep->counters.items[i];
        fw_statement(w, "do %s = %s, %s, %s", counter->name, counter->range.first, counter->range.last,
                     counter->range.step);
    }
    if (sweep->condition)
        fw_statement(w, "if (.not. (%s)) cycle", sweep->condition);
    if (position)
        fw_statement(w, "%s = %s + 1", position, position);
    fw_statement(w, "%s = %s", left, right);
    for (int i = 0; i < sweep->counters.count; i++)
        fw_statement(w, "end do");
}

static void write_through_copy(FortranWriter *w, const XmpSweep *sweep, const char *type, const char *left,
                               const char *right) {
    const char *copy = fw_new_temporary(w, arena_format(w->arena, "%s, allocatable", type), "(:)");
    const char *position = fortran_language.new_words(&w->base, 0), *count = NULL;
    LIST_FOR (counter, sweep->counters)
        count = xmp_times(&w->base, count,
                          xmp_length(&w->base, counter.range.first, counter.range.last, counter.range.step));
    const char *element = arena_format(w->arena, "%s(%s)", copy, position);
    fw_statement(w, "allocate(%s(%s))", copy, count);
    write_nest(w, sweep, position, element, right);
    write_nest(w, sweep, position, left, element);
    fw_statement(w, "deallocate(%s)", copy);
}

static bool is_pointer(const XmpVariable *variable) {
    return ((const FXmpVariable *)variable->declaration)->form == FXMP_POINTER;
}

static bool may_overlap(const FortranWriter *w, const XmpPlace *place, const XmpSweep *sweep) {
    const XmpAccess *target = place->assignment->target;
    LIST_FOR (alias, sweep->aliases)
        if (is_pointer(alias) || is_pointer(target->variable))
            return true;
    int mentions = 0;
    for (XmpSpan rest = lines_of(place)->right; fw_find_name(w, &rest, ((const FXmpAccess *)target->source)->name);)
        mentions++;
    return sweep->may_overlap || mentions > sweep->own_operand_count;
}

void fw_sweep(XmpWriter *writer, const XmpPlace *place, const XmpSweep *sweep) {
    FortranWriter *w = fortran_writer(writer);
    const FXmpPlace *source = lines_of(place);
    replace_by_element(w, place->assignment->target);
    LIST_FOR (operand, place->assignment->operands)
        replace_by_element(w, operand);
    const char *left = fw_render(w, source->left), *right = fw_render(w, source->right);
    if (!may_overlap(w, place, sweep) || !sweep->counters.count)
        write_nest(w, sweep, NULL, left, right);
    else if (source->left_type)
        write_through_copy(w, sweep, source->left_type, left, right);
    else
        diag_error(writer->diagnostics, place->assignment->target->loc,
                   "the two sides may overlap, so the length of the left side must be a constant");
}
