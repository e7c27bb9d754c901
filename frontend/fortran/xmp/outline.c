/* The steps that draw the outline, and the files that need none. */
#include "frontend/fortran/xmp/outliner.h"

#include <string.h>
#include <strings.h>

static bool mentions_xmp(const SourceText *source) {
    LIST_FOR (line, source->lines)
        for (int i = 0; i < line.length; i++)
            if (strncasecmp(source->text.bytes + line.begin + i, "xmp", strlen("xmp")) == 0)
                return true;
    return false;
}

static bool uses_described_module(Arena *arena, const SourceText *text, const FortranOptions *options) {
    FortranOptions plain = *options;
    plain.has_xmp_lines = false;
    plain.ignores_acc_lines = true;
    FModules *modules = fortran_modules_new(arena, options);
    LogicalLineList lines = join_lines(&(Diagnostics){.arena = arena}, text, &plain);
    LIST_FOR (line, lines) {
        const char *name = scan_module_reached((Scanner){.arena = arena, .options = options, .line = line});
        if (name && fo_module_has_description(arena, modules, name))
            return true;
    }
    return false;
}

bool fortran_may_have_xmp(Arena *arena, const FortranSource *source) {
    SourceText text = source_text_read(arena, source);
    return mentions_xmp(&text) || uses_described_module(arena, &text, &source->options);
}

static void use_module(Outliner *o, FXmpUnit *unit, const char *name, const Line *line) {
    ProgramUnit *module = fo_find_module(o, name, line);
    if (module)
        LIST_PUSH(o->arena, unit->used_modules, &module->outline);
}

static void read_specification(Outliner *o, ProgramUnit *unit) {
    const FProgramUnit *syntax = unit->syntax;
    if (syntax->kind == FU_SUBMODULE && syntax->parent_name)
        use_module(o, &unit->outline, syntax->parent_name, (const Line *)unit->outline.first);
    LIST_FOR (statement, syntax->body)
        if (statement->kind == FS_USE)
            use_module(o, &unit->outline, statement->name, fo_line_at(o, statement->begin));
    fo_read_declarative_directives(o, unit);
    if (syntax->kind != FU_MODULE)
        return;
    fo_describe_module(o, unit);
    map_put_name(o->arena, &o->modules, syntax->name, unit);
}

static void refuse_coarrays(const Outliner *o, const FStmt *statement) {
    if (statement->other_kind == FO_COARRAY)
        diag_error(o->diagnostics, statement->loc, "%s belongs to coarrays, which are not supported", statement->name);
    LIST_FOR (declarator, statement->declarators)
        if (declarator->attributes & F_BIT(F_COARRAY))
            diag_error(o->diagnostics, declarator->loc, "'%s' is a coarray, and coarrays are not supported",
                       declarator->name);
}

/* Programs for the Omni compiler have `integer n = 0`, which gfortran refuses. */
static void find_missing_colons(const Outliner *o, Line *line) {
    const FStmt *statement = line->statement;
    if (statement->kind != FS_DECLARATION || strstr(line->logical->text, "::"))
        return;
    LIST_FOR (declarator, statement->declarators) {
        const FExpr *value = declarator->initializer;
        if (!declarator->type_spec.base || !value || !memchr(line->logical->text, '=', (size_t)value->begin) ||
            line->logical->text[declarator->end - 1] == '/')
            continue;
        diag_warning(o->diagnostics, statement->loc,
                     "a declaration with an initial value needs '::', which is assumed");
        line->outline.needs_colons = fo_line_span(line, 0, statement->declarators.items[0]->begin);
        return;
    }
}

static void draw(Outliner *o) {
    fo_outline_lines(o);
    for (int i = 0; i < o->file->lines.count; i++) {
        Line *line = line_number(o, i);
        if (line->statement) {
            refuse_coarrays(o, line->action);
            find_missing_colons(o, line);
        }
    }
    if (o->diagnostics->error_count)
        return;
    LIST_FOR (unit, o->file->units)
        read_specification(o, (ProgramUnit *)unit);
    LIST_FOR (unit, o->file->units) {
        fo_outline_places(o, (ProgramUnit *)unit);
        fo_outline_jumps(o, (ProgramUnit *)unit);
    }
    LIST_FOR (line, o->file->lines)
        if (line->unit)
            fo_find_mentions(o, (Line *)line);
    LIST_FOR (line, o->file->lines)
        if (line->place)
            LIST_PUSH(o->arena, o->outline->places, line->place);
    fo_list_usable_intrinsics(o);
}

XmpOutline *fortran_outline_xmp(Arena *arena, Diagnostics *diagnostics, const FortranSource *source) {
    FortranSource *with_xmp = ARENA_NEW(arena, FortranSource);
    *with_xmp = *source;
    with_xmp->options.has_xmp_lines = true;
    const FortranOptions *options = &with_xmp->options;
    FFile *syntax = fortran_read_file(arena, diagnostics, with_xmp);
    if (!syntax)
        return NULL;
    Outliner o = {.arena = arena,
                  .diagnostics = diagnostics,
                  .options = options,
                  .syntax = syntax,
                  .compiled_modules = fortran_semantics_new(arena, options, syntax)->compiled_modules,
                  .outline = ARENA_NEW(arena, XmpOutline),
                  .file = ARENA_NEW(arena, FXmpFile)};
    *o.file = (FXmpFile){.is_fixed_form = options->is_fixed_form, .line_length = options->line_length};
    *o.outline = (XmpOutline){.unit = fortran_unit_new(arena, diagnostics, source, syntax), .source = o.file};
    draw(&o);
    return diagnostics->error_count ? NULL : o.outline;
}
