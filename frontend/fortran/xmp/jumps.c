/* The statements that leave a directive's construct other than by its end, or would enter one. */
#include "frontend/fortran/xmp/outliner.h"

typedef struct Jumps {
    Outliner *o;
    Map labelled; /* Lines, by their label. */
    LIST(const FStmt *) constructs;
} Jumps;

static const void *label_key(int label) {
    return (const void *)(uintptr_t)label;
}

static bool is_within(const XmpPlace *place, const XmpPlace *outer) {
    while (place && place != outer)
        place = place->parent;
    return place == outer;
}

/* Code can go before a statement only if that always jumps, and to one place. */
static void land_in(const Jumps *jumps, Line *line, const XmpPlace *target, bool always_jumps) {
    Diagnostics *diagnostics = jumps->o->diagnostics;
    Location loc = line->action->loc;
    if (target && !is_within(line->outline.inside, target)) {
        diag_error(diagnostics, loc, "this jumps into a '%s' construct", xmp_kind_name(target->directive->kind));
        return;
    }
    for (const XmpPlace *left = line->outline.inside; left && left != target; left = left->parent) {
        if (left->directive->reductions.count)
            diag_error(diagnostics, loc, "this leaves a loop with a reduction, which all nodes must finish");
        else if (!always_jumps)
            diag_error(diagnostics, loc, "only 'go to', 'exit', 'cycle' and 'return' can leave a '%s' construct",
                       xmp_kind_name(left->directive->kind));
    }
    line->outline.lands_in = target;
}

static void jump_to_label(const Jumps *jumps, Line *line, int label, bool always_jumps) {
    Line *target = label ? map_get(&jumps->labelled, label_key(label)) : NULL;
    if (!target)
        return;
    target->outline.is_jump_target = true;
    land_in(jumps, line, target->outline.inside, always_jumps);
}

static void leave_construct(const Jumps *jumps, Line *line, const FStmt *jump) {
    for (int i = jumps->constructs.count - 1; i >= 0; i--) {
        const FStmt *construct = jumps->constructs.items[i];
        if (statement_suits_jump(construct, jump)) {
            land_in(jumps, line, fo_line_at(jumps->o, construct->begin)->outline.inside, true);
            return;
        }
    }
}

/* err=10 and end=10 of input and output, and the *10 of an alternate return. */
static void follow_specifiers(const Jumps *jumps, Line *line) {
    for (Scanner s = fo_line_scanner(jumps->o, line, 0); scan_peek(&s);) {
        if (!scan_accept(&s, ",") && !scan_accept(&s, "("))
            scan_skip_token(&s);
        else if (scan_accept(&s, "err =") || scan_accept(&s, "end =") || scan_accept(&s, "eor =") ||
                 scan_accept(&s, "*"))
            jump_to_label(jumps, line, scan_label(&s), false);
    }
}

static void note_jump(const Jumps *jumps, const FStmt *statement) {
    Line *line = fo_line_at(jumps->o, statement->begin);
    bool is_other = statement->kind == FS_OTHER && statement->name;
    if (statement->kind == FS_RETURN || statement->other_kind == FO_ALTERNATE_RETURN) {
        line->outline.returns = true;
        land_in(jumps, line, NULL, true);
    } else if (statement->kind == FS_EXIT || statement->kind == FS_CYCLE) {
        leave_construct(jumps, line, statement);
    } else if (is_other && line->outline.index >= line->outline.unit->first_executable->index) {
        follow_specifiers(jumps, line);
    }
    LIST_FOR (label, statement->labels)
        jump_to_label(jumps, line, label, statement->kind == FS_GOTO && !statement->expressions.count);
}

static void find_jumps(Jumps *jumps, FStmtList statements) {
    LIST_FOR (statement, statements) {
        note_jump(jumps, statement);
        LIST_PUSH(jumps->o->arena, jumps->constructs, statement);
        find_jumps(jumps, statement->body);
        LIST_FOR (branch, statement->branches)
            find_jumps(jumps, branch->body);
        jumps->constructs.count--;
    }
}

void fo_outline_jumps(Outliner *o, const ProgramUnit *unit) {
    Jumps jumps = {.o = o};
    for (int i = unit->outline.first->index; i <= unit->outline.ending->index; i++) {
        FXmpLine *line = o->file->lines.items[i];
        line->lands_in = line->inside;
        if (line->label && line->unit)
            map_put(o->arena, &jumps.labelled, label_key(line->label), line);
    }
    find_jumps(&jumps, unit->syntax->body);
}
