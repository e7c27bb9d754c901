/* The operands of data clauses. */
#include "frontend/driver/support/words.h"
#include "frontend/tune/space/data/extents.h"

static const Formula *if_nameable(Arena *arena, const Sketch *sketch, Run run, const Formula *formula) {
    VariableList variables = formula_variables(arena, formula);
    LIST_FOR (variable, variables)
        if (!sketch_can_name(sketch, run.first, variable))
            return NULL;
    return formula;
}

static const char *fortran_section(Arena *arena, Sketch *sketch, Run run, const Variable *array) {
    const Formula *highest = if_nameable(arena, sketch, run, highest_subscript(arena, sketch, run, array, 0));
    if (!highest)
        return NULL;
    Buffer text = buffer_new(arena);
    buffer_printf(&text, "%s(", array->name);
    for (int i = 0; i < array->fixed_rank; i++)
        buffer_puts(&text, ":,");
    buffer_printf(&text, ":%s)", formula_spell(arena, highest));
    return text.bytes;
}

static const char *c_section(Arena *arena, Sketch *sketch, Run run, Variable *pointer, SectionSize preferred) {
    Buffer text = buffer_new(arena);
    buffer_puts(&text, pointer->name);
    for (int i = 0; i < pointer->open_dimensions; i++) {
        const Formula *highest = highest_subscript(arena, sketch, run, pointer, i);
        const Formula *used = if_nameable(arena, sketch, run, formula_add(arena, highest, formula_number(arena, 1)));
        const Formula *allocated = if_nameable(arena, sketch, run, allocated_length(arena, sketch, run, pointer, i));
        if (!used && !allocated)
            return NULL;
        bool is_whole = allocated && (!used || preferred == SECTION_AS_ALLOCATED);
        buffer_printf(&text, "[0:%s]", formula_spell(arena, is_whole ? allocated : used));
    }
    return text.bytes;
}

const char *section_text(Arena *arena, Sketch *sketch, Run run, Variable *variable, SectionSize preferred) {
    if (!sketch_can_name(sketch, run.first, variable))
        return NULL;
    if (variable->kind != VARIABLE_POINTER)
        return variable->name;
    return sketch->source.form == FORM_C ? c_section(arena, sketch, run, variable, preferred)
                                         : fortran_section(arena, sketch, run, variable);
}

static bool is_owner(const Sketch *sketch, const Variable *variable) {
    bool borrows = false, allocates = false;
    LIST_FOR (binding, sketch->bindings) {
        borrows |= binding.target == variable && binding.source;
        allocates |= binding.target == variable && !binding.source;
    }
    return !variable->is_alias && (variable->is_parameter || allocates || !borrows);
}

VariableList owners_among_allies(Arena *arena, const Sketch *sketch, Variable *variable) {
    VariableList owners = {0};
    LIST_FOR (other, sketch->variables)
        if (variable_is_data(other) && variables_are_allies(variable, other) && is_owner(sketch, other))
            LIST_PUSH(arena, owners, other);
    return owners;
}

static void add_section(Arena *arena, Sections *sections, const char *text, bool is_written) {
    StringList *list = &sections->by_direction[is_written ? GOES_IN | COMES_OUT : GOES_IN];
    if (!words_contain(*list, text))
        LIST_PUSH(arena, *list, text);
}

static bool stores_in_record(const Summary *summary, const Variable *pointer) {
    LIST_FOR (touch, summary->touches)
        if (touch.variable->parent == pointer && touch.variable->kind != VARIABLE_POINTER && (touch.access & WRITES))
            return true;
    return false;
}

/* In p->q->a, the records that p and p->q point to. */
static void add_records(Arena *arena, Sections *sections, const Summary *summary, const Variable *member) {
    const Variable *record = member->parent;
    if (!record)
        return;
    add_records(arena, sections, summary, record);
    if (record->kind == VARIABLE_POINTER && !summary_access(summary, record))
        add_section(arena, sections, arena_format(arena, "%s[0:1]", record->name), stores_in_record(summary, record));
}

static void add_pointer(Arena *arena, Sketch *sketch, Sections *sections, Run run, Touch touch) {
    if (touch.variable->kind != VARIABLE_POINTER || !(touch.access & (READS | WRITES)) ||
        !sketch_can_name(sketch, run.first, touch.variable))
        return;
    const char *text = section_text(arena, sketch, run, touch.variable, SECTION_AS_USED);
    if (text)
        add_section(arena, sections, text, touch.access & WRITES);
    else
        LIST_PUSH(arena, sections->unknown, touch.variable);
}

Sections sections_for_region(Arena *arena, Sketch *sketch, Run run) {
    Sections sections = {0};
    Summary summary = summary_of_run(arena, sketch, run);
    LIST_FOR (touch, summary.touches) {
        if (sketch_can_name(sketch, run.first, touch.variable))
            add_records(arena, &sections, &summary, touch.variable);
        unsigned shared = summary_access_of_allies(&summary, touch.variable);
        VariableList owners =
            shared & REDIRECTS ? owners_among_allies(arena, sketch, touch.variable) : (VariableList){0};
        LIST_FOR (owner, owners)
            add_pointer(arena, sketch, &sections, run, (Touch){owner, shared});
        if (!(shared & REDIRECTS))
            add_pointer(arena, sketch, &sections, run, touch);
    }
    return sections;
}
