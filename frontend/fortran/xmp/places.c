/* The executable directives: what each governs, and the lines that its code goes around. */
#include "frontend/fortran/xmp/outliner.h"

/* What is known at a statement. */
typedef struct Surroundings {
    XmpPlace *place;
    const FStmt *region; /* The compute construct. */
    bool keeps_storage;
    const FStmt *loop_directive; /* That of OpenACC, if the statement is all that it governs. */
} Surroundings;

static void outline_statements(Outliner *o, FStmtList statements, Surroundings around);

/* Whether it is a directive of OpenMP that starts a loop, or with `is_end` one that ends it. */
static bool is_openmp_loop(const Outliner *o, int index, bool is_end) {
    if (index < 0 || index >= o->file->lines.count || line_number(o, index)->logical->sentinel != SENTINEL_OMP)
        return false;
    Scanner s = fo_line_scanner(o, line_number(o, index), 0);
    if (scan_accept(&s, "end") != is_end)
        return false;
    while (scan_accept(&s, "target") || scan_accept(&s, "teams") || scan_accept(&s, "parallel"))
        continue;
    return scan_at(&s, "do") || scan_at(&s, "simd") || scan_at(&s, "loop") || scan_at(&s, "taskloop") ||
           scan_at(&s, "distribute");
}

static void take_in_openmp(const Outliner *o, FXmpPlace *lines) {
    if (is_openmp_loop(o, lines->first->index - 1, false))
        lines->first = o->file->lines.items[lines->first->index - 1];
    if (is_openmp_loop(o, lines->last->index + 1, true))
        lines->last = o->file->lines.items[lines->last->index + 1];
}

/* Every thread of the team would run the directive's code. */
static void refuse_worksharing(const Outliner *o, const FXmpPlace *lines) {
    for (int i = lines->first->index; line_number(o, i)->logical->sentinel; i++) {
        Scanner s = fo_line_scanner(o, line_number(o, i), 0);
        if (line_number(o, i)->logical->sentinel == SENTINEL_OMP && scan_at(&s, "do"))
            diag_error(o->diagnostics, lines->line->loc,
                       "'loop' can go with OpenMP's 'parallel do', but not with its 'do'");
    }
}

static bool has_other_directives(const Outliner *o, const FXmpPlace *lines) {
    for (int i = lines->first->index; i <= lines->last->index; i++) {
        Sentinel sentinel = line_number(o, i)->logical->sentinel;
        if (sentinel == SENTINEL_ACC || sentinel == SENTINEL_OMP)
            return true;
    }
    return false;
}

static void measure(const Outliner *o, XmpPlace *place, const FStmt *directive, const FStmt *whole) {
    FXmpPlace *lines = place->source;
    lines->first = &fo_line_at(o, whole->begin)->outline;
    lines->last = &fo_last_line_of(o, whole)->outline;
    if (place->directive->kind == XMP_LOOP) {
        take_in_openmp(o, lines);
        refuse_worksharing(o, lines);
    }
    place->whole = (XmpSpan){lines->first->text.begin, lines->last->text.end};
    place->statement = (XmpSpan){place->text.end, directive->end};
    place->has_parallel_loops = has_other_directives(o, lines);
    for (int i = lines->line->index + 1; i <= fo_last_line_of(o, directive)->outline.index; i++)
        o->file->lines.items[i]->inside = place;
}

static void check_tasks(const Outliner *o, const FStmt *tasks) {
    LIST_FOR (statement, tasks->body)
        if (!fo_is_xmp_directive(statement))
            diag_error(o->diagnostics, statement->loc, "'tasks' can hold only 'task' constructs");
}

static bool governs_compute(const FStmt *statement) {
    const FDirective *next = statement->body.count ? statement->body.items[0]->directive : NULL;
    return statement->directive->xmp_kind == XMP_LOOP && next && directive_is_compute(next->kind);
}

/* Returns NULL after an error. */
static XmpPlace *add_place(Outliner *o, const FStmt *statement, Surroundings around) {
    XmpPlace *place = fo_read_directive(o, fo_line_at(o, statement->begin));
    if (!place)
        return NULL;
    XmpKind kind = place->directive->kind;
    const FStmt *whole = around.region ? around.region : around.loop_directive ? around.loop_directive : statement;
    place->parent = around.place;
    place->is_in_compute_region = around.region && around.region != around.loop_directive;
    place->has_compute_construct = !place->is_in_compute_region && (around.region || governs_compute(statement));
    measure(o, place, statement, whole);
    if (kind == XMP_LOOP)
        fo_outline_loops(o, place, statement, whole);
    else if (kind == XMP_GMOVE || kind == XMP_ARRAY)
        fo_outline_assignment(o, place, fo_line_at(o, statement->body.items[0]->begin));
    else if (kind == XMP_TASKS)
        check_tasks(o, statement);
    return place;
}

static Surroundings enter(Outliner *o, const FStmt *statement, Surroundings around) {
    Surroundings inner = {around.place, around.region, around.keeps_storage, NULL};
    FStmtKind kind = statement->kind;
    inner.keeps_storage |= kind == FS_WHERE || kind == FS_FORALL || kind == FS_CONCURRENT;
    fo_line_at(o, statement->begin)->keeps_storage |=
        around.keeps_storage || around.region || (around.place && around.place->assignment);
    if (fo_is_xmp_directive(statement)) {
        if (!xmp_is_declarative(statement->directive->xmp_kind))
            inner.place = add_place(o, statement, around);
    } else if (statement->directive) {
        if (directive_is_compute(statement->directive->kind))
            inner.region = statement;
        if (directive_is_loop(statement->directive->kind))
            inner.loop_directive = statement;
    }
    return inner;
}

static void outline_statements(Outliner *o, FStmtList statements, Surroundings around) {
    LIST_FOR (statement, statements) {
        Surroundings inner = enter(o, statement, around);
        outline_statements(o, statement->body, inner);
        LIST_FOR (branch, statement->branches)
            outline_statements(o, branch->body, inner);
    }
}

static bool has_default(const Outliner *o, const Line *line, const char *clause) {
    for (Scanner s = fo_line_scanner(o, line, 0); scan_peek(&s); scan_skip_token(&s))
        if (scan_at(&s, clause))
            return true;
    return false;
}

/* OpenMP's constructs are not in the tree. To share more than one of them names does no harm. */
static const FXmpLine *last_under_openmp(const Outliner *o, const FXmpLine *line) {
    const FStmt *next = line_number(o, line->index + 1)->statement;
    return next && is_openmp_loop(o, line->index, false) ? &fo_last_line_of(o, next)->outline : line->unit->ending;
}

static void note_default_clause(const Outliner *o, Line *line) {
    FXmpLine *outline = &line->outline;
    bool is_none = has_default(o, line, "default ( none )");
    if (line->logical->sentinel == SENTINEL_OMP && (is_none || has_default(o, line, "default ( private )"))) {
        outline->sharing_clause = "shared";
        outline->last_governed = last_under_openmp(o, outline);
    } else if (is_none && line->statement && directive_is_compute(line->statement->directive->kind)) {
        DirectiveKind kind = line->statement->directive->kind;
        outline->sharing_clause =
            kind == DIRECTIVE_KERNELS || kind == DIRECTIVE_KERNELS_LOOP ? "copyin" : "firstprivate";
        outline->last_governed = &fo_last_line_of(o, line->statement)->outline;
    }
}

void fo_outline_places(Outliner *o, const ProgramUnit *unit) {
    for (int i = unit->outline.first_executable->index; i < unit->outline.ending->index; i++)
        if (line_number(o, i)->logical->sentinel && line_number(o, i)->outline.unit)
            note_default_clause(o, line_number(o, i));
    outline_statements(o, unit->syntax->body, (Surroundings){0});
}
