/* The serial program with a counter for each loop. Its first entries are timed by the clock. The later ones only raise
 * a flag, which a timer samples, so that an inner loop pays a few instructions. The code for that goes at the top of
 * the file, in the file's own language, since the user's own commands may build it. */
#include "frontend/tune/space/detail.h"

#include <string.h>

extern const char profile_c[], profile_fortran[];

/* Counter 0 is the program's. */
static int counter_of(const Space *space, const TuneLoop *loop) {
    if (!loop)
        return 0;
    const Step *step = step_of_loop(space, loop);
    bool is_c = space->detail->sketch.source.form == FORM_C;
    bool is_measured = !step->crowding && (is_c || step->has_room_after) && !step->procedure->restriction &&
                       !step_forbids_directives(step) && !run_find_crossing_jump(run_of(step));
    return is_measured ? loop->index + 1 : counter_of(space, loop->parent);
}

static void drop_directives(Edits *edits) {
    const Source *source = edits->source;
    bool continues = false;
    LIST_FOR (line, source->file.lines) {
        bool is_directive = continues || source_after_sentinel(source, line.number);
        if (is_directive)
            edits_remove(edits, line.number, line.number);
        continues = is_directive && source->form == FORM_C && line_is_continued(line);
    }
}

static void add_counter(const Space *space, Edits *edits, const TuneLoop *loop) {
    const Step *step = step_of_loop(space, loop);
    int counter = loop->index + 1;
    if (edits->source->form == FORM_C) {
        Line line = listing_line(&edits->source->file, step->line);
        edits_add_before(edits, step->first_line,
                         arena_format(edits->arena,
                                      "%.*sfor (accc_tune_enter(%d); accc_tune_runs; accc_tune_leave(%d))",
                                      line_indent(line), line.begin, counter, counter));
        return;
    }
    edits_add_before(edits, step->first_line, arena_format(edits->arena, "      call accc_tune_note(1, %d)", counter));
    edits_add_after(edits, step->last_line, arena_format(edits->arena, "      call accc_tune_note(2, %d)", counter));
}

/* The template has a line "@" for its table of counters, and "LOOPS" for their number. */
static const char *support_code(Arena *arena, const Space *space) {
    bool is_c = space->detail->sketch.source.form == FORM_C;
    Buffer code = buffer_new(arena);
    for (const char *at = is_c ? profile_c : profile_fortran; *at; at++) {
        if (strncmp(at, "LOOPS", strlen("LOOPS")) == 0) {
            buffer_printf(&code, "%d", space->loops.count);
            at += strlen("LOOPS") - 1;
        } else if (*at != '@') {
            buffer_putc(&code, *at);
        } else {
            LIST_FOR (loop, space->loops)
                buffer_printf(&code, is_c ? "    counter[%d] = %d;\n" : "      counter(%d) = %d\n", loop->index,
                              counter_of(space, loop));
        }
    }
    return code.bytes;
}

void space_write_profiled(const Space *space, Buffer *out) {
    Arena scratch = {0};
    const Source *source = &space->detail->sketch.source;
    Edits edits = edits_new(&scratch, source);
    if (source->file.lines.count)
        edits_add_before(&edits, 1, support_code(&scratch, space));
    drop_directives(&edits);
    LIST_FOR (loop, space->loops)
        if (counter_of(space, loop) == loop->index + 1)
            add_counter(space, &edits, loop);
    edits_apply(&edits, &source->file, out);
    arena_free(&scratch);
}
