#include "frontend/fortran/fortran_frontend.h"

#include "frontend/fortran/lower/host/host_flow.h"
#include "frontend/fortran/lower/program.h"
#include "frontend/fortran/semantics/api_declarations.h"
#include "frontend/fortran/semantics/scopes.h"

typedef LIST(FLowering *) Lowerings;

typedef struct Collector {
    FProgram *program;
    Lowerings units, interfaces;
} Collector;

static void collect(Collector *collector, const FProgramUnit *unit, Lowerings *list);

static bool collect_interfaces(const FStmt *statement, void *state) {
    Collector *collector = state;
    LIST_FOR (body, statement->units)
        collect(collector, body, &collector->interfaces);
    return true;
}

static void collect(Collector *collector, const FProgramUnit *unit, Lowerings *list) {
    LIST_PUSH(collector->program->unit->arena, *list, fl_new_lowering(collector->program, unit));
    walk_statements(unit->body, collect_interfaces, collector);
    LIST_FOR (contained, unit->contained)
        collect(collector, contained, list);
}

static void read_routine_directive(FLowering *l, const void *statement) {
    fl_routine_directive(l, statement);
}

static bool find_routine_directive(const FStmt *statement, void *l) {
    if (statement->kind == FS_DIRECTIVE && statement->directive->kind == DIRECTIVE_ROUTINE)
        fl_attempt(l, read_routine_directive, statement);
    return true;
}

static void define_if_routine(FLowering *l, const void *unused) {
    (void)unused;
    FProcedure *procedure =
        program_unit_is_procedure(l->frame->unit) ? fl_known_procedure(l, program_unit_entity(l->frame->unit)) : NULL;
    if (procedure && (procedure->has_routine_directive || procedure->is_bind_target))
        fl_define_procedure(l, procedure);
}

static bool note_host_directive(const FStmt *statement, void *found) {
    DirectiveKind kind = statement->kind == FS_DIRECTIVE ? statement->directive->kind : DIRECTIVE_LOOP;
    *(bool *)found |=
        kind != DIRECTIVE_LOOP && kind != DIRECTIVE_ATOMIC && kind != DIRECTIVE_CACHE && kind != DIRECTIVE_ROUTINE;
    return true;
}

static void lower_unless_device_code(FLowering *l, const void *unused) {
    (void)unused;
    const FProcedure *procedure =
        program_unit_is_procedure(l->frame->unit) ? fl_known_procedure(l, program_unit_entity(l->frame->unit)) : NULL;
    if (!procedure || !procedure->is_started)
        fl_host_code(l);
}

/* Only once all regions are lowered is it known which of the other procedures they call. */
static void lower_units(Lowerings units, bool those_with_host_directives) {
    LIST_FOR (l, units) {
        bool has_host_directive = false;
        walk_statements(l->frame->unit->body, note_host_directive, &has_host_directive);
        if (has_host_directive == those_with_host_directives)
            fl_attempt(l, lower_unless_device_code, NULL);
    }
}

Unit *fortran_parse(Arena *arena, Diagnostics *diagnostics, const FortranSource *source) {
    FFile *file = fortran_read_file(arena, diagnostics, source);
    if (!file)
        return NULL;
    FModules *modules = fortran_semantics_new(arena, &source->options, file)->compiled_modules;
    drop_api_declarations(arena, diagnostics, modules, file);
    Unit *unit = fortran_unit_new(arena, diagnostics, source, file);
    FProgram program = {.unit = unit, .modules = modules};
    Collector collector = {.program = &program};
    LIST_FOR (outermost, file->units)
        collect(&collector, outermost, &collector.units);
    LIST_FOR (l, collector.units)
        walk_statements(l->frame->unit->body, find_routine_directive, l);
    LIST_FOR (l, collector.interfaces)
        walk_statements(l->frame->unit->body, find_routine_directive, l);
    LIST_FOR (l, collector.units)
        fl_attempt(l, define_if_routine, NULL);
    lower_units(collector.units, true);
    lower_units(collector.units, false);
    unit->declarations = program.directives;
    LIST_FOR (function, program.functions)
        LIST_PUSH(arena, unit->declarations, function);
    if (file->directive_count && !diagnostics->error_count)
        fl_outline_host_flow(unit, file, source->options.has_openmp_lines);
    /* A statement that failed is missing from the tree, and later checks would only complain of that. */
    return diagnostics->error_count ? NULL : unit;
}
