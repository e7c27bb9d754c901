/* Gives each logical line its program unit, its scope and its statement. */
#include "frontend/fortran/xmp/outliner.h"

#include <string.h>

Line *fo_line_at(const Outliner *o, size_t offset) {
    int low = 0, high = o->file->lines.count - 1;
    while (low < high) {
        int middle = low + (high - low) / 2;
        if (line_number(o, middle)->logical->end > offset)
            high = middle;
        else
            low = middle + 1;
    }
    return line_number(o, low);
}

Line *fo_last_line_of(const Outliner *o, const FStmt *statement) {
    return fo_line_at(o, statement->end - 1);
}

Scanner fo_line_scanner(const Outliner *o, const Line *line, int at) {
    return (Scanner){.arena = o->arena, .options = o->options, .line = line->logical, .at = at};
}

XmpSpan fo_line_span(const Line *line, int begin, int end) {
    end -= end > begin && line->logical->text[end - 1] == ' ';
    return (XmpSpan){line->outline.code.begin + (size_t)begin, line->outline.code.begin + (size_t)end};
}

XmpText fo_line_text(const Outliner *o, const Line *line, const FExpr *expression) {
    if (!expression)
        return (XmpText){0};
    XmpSpan span = fo_line_span(line, expression->begin, expression->end);
    return (XmpText){arena_copy(o->arena, o->file->code + span.begin, span.end - span.begin), span};
}

XmpAccessSubscript fo_line_subscript(const Outliner *o, const Line *line, const FExpr *subscript) {
    if (subscript->kind != FX_RANGE)
        return (XmpAccessSubscript){.loc = subscript->loc, .first = fo_line_text(o, line, subscript)};
    FExpr *const *parts = subscript->operands;
    return (XmpAccessSubscript){subscript->loc, true, fo_line_text(o, line, parts[0]), fo_line_text(o, line, parts[1]),
                                fo_line_text(o, line, parts[2])};
}

bool fo_is_xmp_directive(const FStmt *statement) {
    return statement && statement->directive && statement->directive->xmp_kind != XMP_KIND_COUNT;
}

static void add_line(Outliner *o, const LogicalLine *logical, Buffer *code) {
    Line *line = ARENA_NEW(o->arena, Line);
    const SourceLine *last = logical->places[logical->length].line;
    line->logical = logical;
    line->outline = (FXmpLine){.index = o->file->lines.count,
                               .sentinel = sentinel_name(logical->sentinel),
                               .loc = logical->loc,
                               .next = {last->file, last->number + 1, 1},
                               .text = {logical->before, logical->after},
                               .code = {code->length, code->length + (size_t)logical->length}};
    Scanner s = fo_line_scanner(o, line, 0);
    line->outline.label = logical->sentinel ? 0 : scan_label(&s);
    line->outline.action = fo_line_span(line, s.at, logical->length);
    buffer_printf(code, "%s\n", logical->text);
    LIST_PUSH(o->arena, o->file->lines, &line->outline);
}

static void set_scope(const Outliner *o, const Line *first, const Line *last, FXmpUnit *unit, FScope *scope) {
    for (int i = first->outline.index; i <= last->outline.index; i++) {
        line_number(o, i)->outline.unit = unit;
        line_number(o, i)->scope = scope;
    }
}

static void note_one_line_if(const Outliner *o, Line *line, const FStmt *statement) {
    const FBranch *branch = statement->branches.items[0];
    if (!branch->body.count || fo_line_at(o, branch->body.items[0]->begin) != line)
        return;
    const FExpr *test = branch->tests.items[0];
    Scanner s = fo_line_scanner(o, line, test->end);
    scan_accept(&s, ")");
    line->action = branch->body.items[0];
    line->outline.condition = fo_line_text(o, line, test);
    line->outline.action = fo_line_span(line, s.at, line->logical->length);
}

static void note_statements(Outliner *o, FXmpUnit *unit, FStmtList statements) {
    LIST_FOR (statement, statements) {
        Line *line = fo_line_at(o, statement->begin), *last = fo_last_line_of(o, statement);
        if (line->statement)
            continue;
        line->statement = line->action = statement;
        if (statement->kind == FS_IF)
            note_one_line_if(o, line, statement);
        if (statement->kind == FS_BLOCK || statement->kind == FS_ASSOCIATE)
            set_scope(o, line_number(o, line->outline.index + 1), last, unit, statement->scope);
        if (statement->terminal_label)
            last->outline.ends_loop = true;
        LIST_FOR (body, statement->units)
            set_scope(o, fo_line_at(o, body->begin), fo_line_at(o, body->body_end), NULL, NULL);
        note_statements(o, unit, statement->body);
        LIST_FOR (branch, statement->branches)
            note_statements(o, unit, branch->body);
    }
}

/* To the front end the directives of OpenMP are comments, even those that are executed. */
static Line *first_executable_line(const Outliner *o, const FProgramUnit *syntax) {
    Line *first = fo_line_at(o, syntax->executable_begin);
    for (int i = first->outline.index - 1; i >= 0; i--) {
        Line *line = line_number(o, i);
        Scanner s = fo_line_scanner(o, line, 0);
        if (line->logical->sentinel != SENTINEL_OMP || scan_at(&s, "threadprivate") || scan_at(&s, "declare") ||
            scan_at(&s, "requires"))
            break;
        first = line;
    }
    return first;
}

static bool is_device_routine(const FProgramUnit *syntax) {
    LIST_FOR (statement, syntax->body) {
        const FDirective *directive = statement->directive;
        if (directive && directive->kind == DIRECTIVE_ROUTINE &&
            (strcmp(directive->tokens[1].text, "(") != 0 || strcmp(directive->tokens[2].text, syntax->name) == 0))
            return true;
    }
    return false;
}

static void name_unit(const Outliner *o, FXmpUnit *unit, const FProgramUnit *syntax, const FXmpUnit *host) {
    bool is_procedure = program_unit_is_procedure(syntax);
    unit->kind = syntax->kind == FU_PROGRAM  ? FXMP_PROGRAM
                 : syntax->kind == FU_MODULE ? FXMP_MODULE
                 : is_procedure              ? FXMP_PROCEDURE
                                             : FXMP_OTHER_UNIT;
    unit->key = unit->kind == FXMP_MODULE ? syntax->name : arena_format(o->arena, "%d", o->file->units.count);
    unit->module = unit->kind == FXMP_MODULE ? syntax->name : host ? host->module : syntax->parent_name;
    unit->can_call = !program_unit_is_pure(syntax) && !(is_procedure && is_device_routine(syntax));
}

static void add_unit(Outliner *o, const FProgramUnit *syntax, FXmpUnit *host) {
    ProgramUnit *added = ARENA_NEW(o->arena, ProgramUnit);
    FXmpUnit *unit = &added->outline;
    Line *first = fo_line_at(o, syntax->begin), *ending = fo_line_at(o, syntax->body_end);
    added->syntax = syntax;
    unit->scope = (XmpScope){.parent = host ? &host->scope : NULL, .source = unit};
    name_unit(o, unit, syntax, host);
    unit->first = &first->outline;
    unit->header = syntax->header_end > syntax->begin ? unit->first : NULL;
    unit->first_executable = &first_executable_line(o, syntax)->outline;
    unit->ending = &ending->outline;
    unit->has_contains = strcmp(ending->logical->text, "contains") == 0;
    if (unit->first_executable->index < unit->first->index)
        unit->first = unit->first_executable;
    sema_collect(syntax->scope);
    unit->saves_all = syntax->scope->default_attributes & F_BIT(F_SAVE);
    LIST_PUSH(o->arena, o->file->units, unit);
    set_scope(o, (Line *)unit->first, ending, unit, syntax->scope);
    note_statements(o, unit, syntax->body);
    LIST_FOR (contained, syntax->contained)
        add_unit(o, contained, unit);
}

void fo_outline_lines(Outliner *o) {
    Buffer code = buffer_new(o->arena);
    LIST_FOR (logical, o->syntax->lines)
        add_line(o, logical, &code);
    o->file->code = code.bytes;
    LIST_FOR (unit, o->syntax->units)
        add_unit(o, unit, NULL);
}
