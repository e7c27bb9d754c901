#include "frontend/tune/space/draft.h"

#include "frontend/driver/support/words.h"
#include "frontend/tune/space/sketch/user_directive.h"

#include <string.h>

typedef struct Writer {
    const Draft *draft;
    Arena *arena;
    Sketch *sketch;
    Edits edits;
    bool is_c;
    bool *is_combined; /* By step: its loop directive is part of its region's. */
} Writer;

static void put_at(Writer *writer, int line, const char *words) {
    edits_add_before(&writer->edits, line, edits_directive(&writer->edits, line, words));
}

static void put_before(Writer *writer, const Step *step, const char *words) {
    edits_add_before(&writer->edits, step->first_line, edits_directive(&writer->edits, step->line, words));
}

static void put_after(Writer *writer, Run run, const char *words) {
    edits_add_after(&writer->edits, run.last->last_line, edits_directive(&writer->edits, run.first->line, words));
}

static const char *clause(Arena *arena, const char *name, StringList operands) {
    return operands.count ? arena_format(arena, " %s(%s)", name, words_join(arena, operands, ", ")) : "";
}

/* `names` has the clause for each direction. */
static const char *named_clauses(Arena *arena, const Sections *sections, StringList names) {
    Buffer text = buffer_new(arena);
    LIST_FOR (name, names) {
        if (words_contain((StringList){.items = names.items, .count = name_index}, name))
            continue;
        StringList operands = {0};
        LIST_FOR (other, names)
            if (strcmp(other, name) == 0)
                words_add(arena, &operands, sections->by_direction[other_index]);
        buffer_puts(&text, clause(arena, name, operands));
    }
    return text.bytes;
}

static const char *data_clauses(Arena *arena, Sections sections) {
    return named_clauses(arena, &sections, WORDS("create", "copyin", "copyout", "copy"));
}

static bool share_directive(Transfer a, Transfer b) {
    return a.step == b.step && a.is_after == b.is_after && a.is_to_device == b.is_to_device &&
           a.condition == b.condition;
}

static void write_update(Writer *writer, int first) {
    const TransferList *transfers = &writer->draft->transfers;
    Transfer leader = transfers->items[first];
    StringList sections = {0};
    LIST_FOR (transfer, *transfers) {
        if (!share_directive(leader, transfer))
            continue;
        if (transfer_index < first)
            return;
        leader.may_be_absent |= transfer.may_be_absent;
        if (!words_contain(sections, transfer.section))
            LIST_PUSH(writer->arena, sections, transfer.section);
    }
    const char *words = arena_format(writer->arena, "update%s%s%s",
                                     clause(writer->arena, leader.is_to_device ? "device" : "self", sections),
                                     leader.condition ? clause(writer->arena, "if", WORDS(leader.condition)) : "",
                                     leader.may_be_absent ? " if_present" : "");
    if (leader.is_after)
        put_after(writer, run_of(leader.step), words);
    else
        put_before(writer, leader.step, words);
}

/* A construct around several of C's statements would need braces, which are no directive lines. */
static void write_residence(Writer *writer, Residence residence) {
    Arena *arena = writer->arena;
    Run run = residence.run;
    if (!writer->is_c || run.first == run.last) {
        put_before(writer, run.first, arena_format(arena, "data%s", data_clauses(arena, residence.sections)));
        if (!writer->is_c)
            put_after(writer, run, "end data");
        return;
    }
    const char *entry = named_clauses(arena, &residence.sections, WORDS("create", "copyin", "create", "copyin"));
    const char *exit = named_clauses(arena, &residence.sections, WORDS("delete", "delete", "copyout", "copyout"));
    put_before(writer, run.first, arena_format(arena, "enter data%s", entry));
    put_after(writer, run, arena_format(arena, "exit data%s", exit));
}

/* Each clause has a blank before it. */
static const char *added_clauses(const Writer *writer, AmendedPart part, const Step *step) {
    Buffer text = buffer_new(writer->arena);
    LIST_FOR (amendment, writer->draft->amendments)
        if (amendment.part == part && amendment.step == step && amendment.added)
            buffer_printf(&text, " %s", amendment.added);
    return text.bytes;
}

/* A combined construct needs no end directive, for which a loop with a shared label has no room. */
static void write_region(Writer *writer, Run run) {
    const char *loop_clauses = added_clauses(writer, AMEND_LOOP, run.first);
    bool is_combined = run.first == run.last && (*loop_clauses || (!writer->is_c && !run.last->has_room_after));
    writer->is_combined[run.first->index] = is_combined;
    put_before(writer, run.first,
               arena_format(writer->arena, "kernels%s%s%s%s", is_combined ? " loop" : "",
                            is_combined ? loop_clauses : "", added_clauses(writer, AMEND_REGION, run.first),
                            data_clauses(writer->arena, sections_for_region(writer->arena, writer->sketch, run))));
    if (!writer->is_c && !is_combined)
        put_after(writer, run, "end kernels");
}

/* In C the directive must come before the first call, where it needs the name. */
static void write_routine(Writer *writer, const Procedure *routine) {
    const Procedure *first = routine;
    LIST_FOR (call, routine->callers)
        if (writer->is_c && call->step->index < first->body->index)
            first = call->step->procedure;
    const char *words =
        first == routine ? "routine seq" : arena_format(writer->arena, "routine(%s) seq", routine->name);
    if (first->routine_line)
        put_at(writer, first->routine_line, words);
}

Summary draft_summary(const Draft *draft) {
    Summary regions = {0};
    LIST_FOR (run, draft->regions) {
        Summary region = summary_of_run(draft->arena, draft->sketch, run);
        summary_add(draft->arena, &regions, &region);
    }
    return regions;
}

/* Backwards, so that a directive without a name is the last before its function. */
static void write_routines(Writer *writer) {
    Summary regions = draft_summary(writer->draft);
    for (int i = writer->sketch->procedures.count; i-- > 0;) {
        const Procedure *procedure = writer->sketch->procedures.items[i];
        if (summary_calls(&regions, procedure) && !procedure->is_routine && procedure->is_in_file)
            write_routine(writer, procedure);
    }
}

static void amend_directive(Writer *writer, const Step *step) {
    StringList dropped = {0};
    bool is_dropped = false;
    LIST_FOR (amendment, writer->draft->amendments) {
        if (amendment.step != step)
            continue;
        words_add(writer->arena, &dropped, amendment.dropped);
        is_dropped |= amendment.drops_directive;
    }
    edits_remove(&writer->edits, step->line, step->directive_last_line);
    UserDirective directive = user_directive_read(writer->arena, &writer->sketch->source, step);
    const char *added = added_clauses(writer, AMEND_DIRECTIVE, step);
    Buffer text = buffer_new(writer->arena);
    if (!is_dropped)
        buffer_puts(&text, edits_directive(&writer->edits, step->line,
                                           user_directive_respell(writer->arena, &directive, dropped, added)));
    LIST_FOR (comment, directive.comments)
        buffer_printf(&text, "%s%s", !text.length ? "" : comment_index ? "\n" : " ", comment);
    if (text.length)
        edits_add_before(&writer->edits, step->line, text.bytes);
}

static void write_amendment(Writer *writer, int first) {
    Amendment leader = writer->draft->amendments.items[first];
    LIST_FOR (earlier, writer->draft->amendments)
        if (earlier_index < first && earlier.step == leader.step && earlier.part == leader.part)
            return;
    if (leader.part == AMEND_DIRECTIVE)
        amend_directive(writer, leader.step);
    else if (leader.part == AMEND_LOOP && !writer->is_combined[leader.step->index])
        put_before(writer, leader.step,
                   arena_format(writer->arena, "loop%s", added_clauses(writer, AMEND_LOOP, leader.step)));
}

Edits draft_edits(const Draft *draft) {
    Sketch *sketch = draft->sketch;
    Writer writer = {draft,
                     draft->arena,
                     sketch,
                     edits_new(draft->arena, &sketch->source),
                     sketch->source.form == FORM_C,
                     .is_combined = arena_alloc(draft->arena, (size_t)sketch->steps.count * sizeof(bool))};
    LIST_FOR (global, draft->declared)
        put_at(&writer, global->declare_line, arena_format(draft->arena, "declare create(%s)", global->name));
    write_routines(&writer);
    for (int i = 0; i < draft->transfers.count; i++)
        write_update(&writer, i);
    LIST_FOR (residence, draft->residences)
        write_residence(&writer, residence);
    LIST_FOR (run, draft->regions)
        write_region(&writer, run);
    for (int i = 0; i < draft->amendments.count; i++)
        write_amendment(&writer, i);
    return writer.edits;
}
