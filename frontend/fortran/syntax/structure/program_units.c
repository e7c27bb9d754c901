#include "frontend/fortran/syntax/queries.h"
#include "frontend/fortran/syntax/structure/structure.h"

static const char *const unit_keywords[] = {
    [FU_PROGRAM] = "program",       [FU_MODULE] = "module",     [FU_SUBMODULE] = "submodule",
    [FU_SUBROUTINE] = "subroutine", [FU_FUNCTION] = "function", [FU_BLOCK_DATA] = "block data",
};

/* What a unit's statements so far say about its names. */
typedef struct Declared {
    Map names, arrays;
    bool sees_others; /* Through a use statement or a host. */
} Declared;

static void note_declarations(Arena *arena, Declared *declared, const FStmt *node) {
    declared->sees_others |= node->kind == FS_USE && !node->is_only;
    LIST_FOR (declarator, node->declarators) {
        if (node->kind == FS_USE || declarator->shape.count)
            map_put_name(arena, &declared->arrays, declarator->name, declarator);
        else if (node->kind == FS_DECLARATION)
            map_put_name(arena, &declared->names, declarator->name, declarator);
    }
}

/* f(x) = x + 1 defines a function, unless f is an array. A name that may come from elsewhere is taken for one. */
static bool is_statement_function(const Declared *declared, const FStmt *node) {
    const FExpr *applied = statement_applied_name(node);
    if (!applied)
        return false;
    const char *name = applied->text;
    return !map_get_name(&declared->arrays, name) && (!declared->sees_others || map_get_name(&declared->names, name));
}

static void read_unit_body(Structure *r, FProgramUnit *unit, bool has_host) {
    Declared declared = {.sees_others = has_host};
    Statement first_executable = {0};
    while (!statement_ends_list(structure_peek(r, CONTEXT_BODY))) {
        Statement next = *structure_peek(r, CONTEXT_BODY);
        if (next.part == PART_SPECIFICATION && first_executable.role == ROLE_DIRECTIVE) {
            if (structure_fail(r, first_executable.node->loc, "'%s' is executable, so it must follow all declarations",
                               name_of_directive(first_executable.node)))
                diag_note(r->diagnostics, next.node->loc, "this one comes after it");
            break;
        }
        if (next.part == PART_SPECIFICATION) {
            first_executable = (Statement){0};
            note_declarations(r->arena, &declared, next.node);
        } else if (next.part == PART_EXECUTION && !first_executable.node &&
                   !is_statement_function(&declared, next.node)) {
            first_executable = next;
        }
        structure_read_item(r, &unit->body);
    }
    unit->body_end = structure_peek(r, CONTEXT_BODY)->line->before;
    unit->executable_begin = first_executable.node ? first_executable.line->before : unit->body_end;
}

static void read_contained(Structure *r, FProgramUnit *unit) {
    structure_take(r, CONTEXT_BODY);
    for (;;) {
        structure_refuse_directive(r, CONTEXT_PROCEDURES, "between procedures; put it inside one");
        if (structure_peek(r, CONTEXT_PROCEDURES)->role != ROLE_UNIT)
            return;
        LIST_PUSH(r->arena, unit->contained, structure_read_unit(r, CONTEXT_PROCEDURES));
    }
}

/* A main program needs no first statement. */
static FProgramUnit *read_header(Structure *r, StatementContext context) {
    const Statement *first = structure_peek(r, context);
    size_t begin = first->line->before;
    if (first->role != ROLE_UNIT) {
        FProgramUnit *main = ARENA_NEW(r->arena, FProgramUnit);
        *main = (FProgramUnit){.kind = FU_PROGRAM, .loc = first->node->loc, .begin = begin, .header_end = begin};
        return main;
    }
    Statement header = structure_take(r, context);
    header.unit->begin = begin;
    header.unit->header_end = header.line->after;
    return header.unit;
}

static const char *execution_obstacle(const FProgramUnit *unit, StatementContext context) {
    if (context == CONTEXT_INTERFACE)
        return "in an interface body";
    return program_unit_is_executed(unit) ? NULL : "outside a procedure";
}

static const char *end_keyword(Structure *r, const FProgramUnit *unit) {
    const Statement *end = structure_peek(r, CONTEXT_BODY);
    bool is_separate_body = unit->attributes & F_BIT(F_SEPARATE) && end->role == ROLE_END && end->construct[0] == 'p';
    return is_separate_body ? "procedure" : unit_keywords[unit->kind];
}

FProgramUnit *structure_read_unit(Structure *r, StatementContext context) {
    FProgramUnit *unit = read_header(r, context);
    if (!structure_descend(r, unit->loc))
        return unit;
    const char *outer_obstacle = r->no_execution;
    r->no_execution = execution_obstacle(unit, context);
    read_unit_body(r, unit, context == CONTEXT_PROCEDURES);
    if (structure_peek(r, CONTEXT_BODY)->role == ROLE_CONTAINS)
        read_contained(r, unit);
    structure_read_end(r, end_keyword(r, unit), true, unit->loc, &unit->body);
    unit->end = r->last->after;
    r->no_execution = outer_obstacle;
    r->depth--;
    return unit;
}

/* Directives start a main program, unless only the start of another unit or the end of the file follows them. */
static bool at_directive_between_units(const Structure *r) {
    int after = r->next;
    while (after < r->lines.count && r->lines.items[after]->sentinel)
        after++;
    if (after == r->next || after == r->lines.count)
        return after > r->next;
    Scanner s = {.arena = r->arena, .options = r->options, .line = r->lines.items[after]};
    return scan_statement(&s, CONTEXT_FILE).role == ROLE_UNIT;
}

static LogicalLineList without_openmp(Arena *arena, LogicalLineList lines) {
    LogicalLineList kept = {0};
    LIST_FOR (line, lines)
        if (line->sentinel != SENTINEL_OMP)
            LIST_PUSH(arena, kept, line);
    return kept;
}

FFile *fortran_read_file(Arena *arena, Diagnostics *diagnostics, const FortranSource *source) {
    SourceText text = source_text_read(arena, source);
    if (text.fault) {
        diag_error(diagnostics, text.fault_loc, "%s", text.fault);
        return NULL;
    }
    const FortranOptions *options = &source->options;
    Structure r = {
        .arena = arena, .diagnostics = diagnostics, .options = options, .errors_before = diagnostics->error_count};
    LogicalLineList lines = join_lines(diagnostics, &text, options);
    r.lines = without_openmp(arena, lines);
    r.last = r.lines.count ? r.lines.items[0] : NULL;
    FFile *file = ARENA_NEW(arena, FFile);
    *file = (FFile){.text = text.text.bytes, .length = text.text.length, .lines = lines};
    while (r.next < r.lines.count) {
        if (at_directive_between_units(&r))
            structure_refuse_directive(&r, CONTEXT_FILE, "between program units; put it inside one");
        else
            LIST_PUSH(arena, file->units, structure_read_unit(&r, CONTEXT_FILE));
    }
    file->directive_count = r.directive_count;
    if (diagnostics->error_count > r.errors_before)
        return NULL;
    if (!r.shared_ends.count)
        return file;
    Buffer parted = structure_part_shared_ends(&r, &text.text);
    return fortran_read_file(arena, diagnostics, &(FortranSource){source->path, parted.bytes, parted.length, *options});
}
