/* Hands a directive to the shared grammar, and finds what the names in it mean. */
#include "frontend/directives/xmp/xmp_grammar.h"
#include "frontend/fortran/xmp/outliner.h"

#include <string.h>

typedef struct Reader {
    Outliner *o;
    Line *line;
    const FDirective *directive;
} Reader;

static const char *spell(void *state, int first, int end) {
    const Reader *reader = state;
    return fo_spell_with_ghosts(reader->o, reader->line, fortran_token_start(reader->directive, first),
                                fortran_token_start(reader->directive, end));
}

static XmpVariable *find_variable(void *state, int first, int end) {
    const Reader *reader = state;
    Scanner s = fo_line_scanner(reader->o, reader->line, fortran_token_start(reader->directive, first));
    const FExpr *designator = scan_primary(&s);
    if (s.fault) {
        diag_error(reader->o->diagnostics, s.fault_loc, "%s", s.fault);
        return NULL;
    }
    while (designator->kind == FX_APPLY && designator->end > fortran_token_start(reader->directive, end))
        designator = designator->operands[0];
    XmpKind kind = reader->directive->xmp_kind;
    if (designator->kind == FX_COMPONENT && (kind == XMP_ALIGN || kind == XMP_SHADOW)) {
        diag_error(reader->o->diagnostics, designator->loc, "a component cannot be aligned");
        return NULL;
    }
    FXmpVariable *found = fo_find_data(reader->o, reader->line, designator);
    if (found && kind != XMP_ALIGN)
        fo_check_can_be_sent(reader->o, &found->variable, designator->loc);
    return found ? &found->variable : NULL;
}

static bool is_listed(StringList names, const char *name) {
    LIST_FOR (listed, names)
        if (strcmp(listed, name) == 0)
            return true;
    return false;
}

void fo_import_object(Outliner *o, const Line *line, const char *name) {
    const FEntity *entity = sema_find(line->scope, name);
    ProgramUnit *module = entity && entity->module ? fo_find_module(o, entity->module, line) : NULL;
    if (!module || !is_listed(module->outline.object_names, entity->name))
        return;
    XmpScope *scope = &line->outline.unit->scope;
    LIST_FOR (import, scope->imports)
        if (strcmp(import.name, name) == 0)
            return;
    LIST_PUSH(o->arena, scope->imports, ((XmpImport){name, entity->name, &module->outline.scope}));
}

static void import_objects(Outliner *o, const Line *line, const XmpDirective *directive) {
    if (directive->on.name.text)
        fo_import_object(o, line, directive->on.name.text);
    if (directive->from.name.text)
        fo_import_object(o, line, directive->from.name.text);
    LIST_FOR (subject, directive->subjects)
        if (!subject.name.variable)
            fo_import_object(o, line, subject.name.text);
}

XmpPlace *fo_read_directive(Outliner *o, Line *line) {
    Reader reader = {o, line, line->statement->directive};
    XmpSource source = {reader.directive->tokens, &reader, spell, find_variable, .is_fortran = true};
    XmpDirective *directive = xmp_parse(o->arena, o->diagnostics, &source);
    if (!directive)
        return NULL;
    if (!line->outline.unit->can_call)
        diag_error(o->diagnostics, directive->loc, "'%s' cannot stand in a pure procedure or a routine of OpenACC",
                   xmp_kind_name(directive->kind));
    import_objects(o, line, directive);
    FXmpPlace *lines = ARENA_NEW(o->arena, FXmpPlace);
    *lines = (FXmpPlace){.line = &line->outline, .first = &line->outline, .last = &line->outline};
    XmpPlace *place = ARENA_NEW(o->arena, XmpPlace);
    *place = (XmpPlace){.directive = directive,
                        .scope = &line->outline.unit->scope,
                        .text = line->outline.text,
                        .whole = line->outline.text,
                        .source = lines};
    return line->outline.place = place;
}

/* The writer declares a constant of that name, so use statements and access statements can name it. */
static void declare_in_module(Outliner *o, ProgramUnit *module, const XmpName *name) {
    FScope *scope = module->syntax->scope;
    if (is_listed(module->outline.object_names, name->text))
        return;
    if (sema_find(scope, name->text))
        diag_error(o->diagnostics, name->loc, "'%s' is already the name of something in this module", name->text);
    sema_declare(scope, name->text, name->loc);
    LIST_PUSH(o->arena, module->outline.object_names, name->text);
}

static void declare_subjects(Outliner *o, ProgramUnit *unit, const Line *line, const XmpDirective *directive) {
    XmpKind kind = directive->kind;
    bool names_objects = kind == XMP_NODES || kind == XMP_TEMPLATE || kind == XMP_GPUNODES;
    LIST_FOR (subject, directive->subjects) {
        if (kind == XMP_ALIGN)
            fo_declare_aligned_array(o, line, &subject.name);
        else if (names_objects && unit->outline.kind == FXMP_MODULE)
            declare_in_module(o, unit, &subject.name);
    }
    if (kind == XMP_LOCAL_ALIAS)
        diag_error(o->diagnostics, directive->loc, "'local_alias' belongs to the local view, which is not supported");
}

static const char *misplacement(const FXmpUnit *unit, const Line *line) {
    if (unit->kind == FXMP_OTHER_UNIT)
        return "in a submodule or in block data";
    return line->outline.index > unit->first_executable->index ? "after the first executable statement of its unit"
                                                               : NULL;
}

/* An entry would pass by the code that makes the objects. */
static void refuse_entries(const Outliner *o, const FProgramUnit *unit) {
    LIST_FOR (statement, unit->body)
        if (statement->other_kind == FO_ENTRY)
            diag_error(o->diagnostics, statement->loc, "a procedure with declarative directives can have no entry");
}

void fo_read_declarative_directives(Outliner *o, ProgramUnit *unit) {
    const FXmpUnit *outline = &unit->outline;
    bool has_any = false;
    for (int i = outline->first->index; i < outline->ending->index; i++) {
        Line *line = line_number(o, i);
        if (!fo_is_xmp_directive(line->statement) || !xmp_is_declarative(line->statement->directive->xmp_kind))
            continue;
        has_any = true;
        if (misplacement(outline, line))
            diag_error(o->diagnostics, line->statement->directive->tokens->loc, "'%s' cannot stand %s",
                       name_of_directive(line->statement), misplacement(outline, line));
        else if (fo_read_directive(o, line))
            declare_subjects(o, unit, line, line->outline.place->directive);
    }
    if (has_any)
        refuse_entries(o, unit->syntax);
}
