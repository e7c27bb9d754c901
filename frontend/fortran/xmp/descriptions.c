/* How other files learn of a module's nodes, templates and aligned arrays. The module gets a public character constant,
 * so the facts travel in gfortran's own .mod file and cannot go stale. Modules that users keep depend on its format:
 *
 *     version 1;import p q grids;template t(n);distribute t(block) onto p;align a(i) with t(i);static a;
 *
 * `import` gives the name that the module has for nodes or a template, their own name, and their module. `static` names
 * an array that only the translation has made allocatable. The rest are its directives. Their expressions are never
 * evaluated again, so the names in them need not be visible. */
#include "frontend/directives/xmp/xmp_grammar.h"
#include "frontend/fortran/xmp/outliner.h"

#include <string.h>

#define VERSION_ENTRY "version 1"

static void describe_directive(Buffer *entries, const Line *line) {
    const XmpDirective *directive = line->outline.place->directive;
    buffer_printf(entries, "%s;", line->logical->text);
    LIST_FOR (subject, directive->subjects)
        if (directive->kind == XMP_ALIGN && ((const FXmpVariable *)subject.name.variable->declaration)->is_static)
            buffer_printf(entries, "static %s;", subject.name.text);
}

void fo_describe_module(Outliner *o, ProgramUnit *module) {
    FXmpUnit *unit = &module->outline;
    Buffer entries = buffer_new(o->arena);
    LIST_FOR (import, unit->scope.imports)
        buffer_printf(&entries, "import %s %s %s;", import.name, import.original,
                      ((const FXmpUnit *)import.scope->source)->key);
    for (int i = unit->first->index; i < unit->ending->index; i++)
        if (line_number(o, i)->outline.place)
            describe_directive(&entries, line_number(o, i));
    if (entries.length || unit->used_modules.count)
        unit->description = arena_format(o->arena, VERSION_ENTRY ";%s", entries.bytes);
}

static const char *stored_description(Arena *arena, FModules *modules, const char *name) {
    const FEntity *constant = module_lookup(module_open(modules, name), fxmp_description_name(arena, name));
    return constant && constant->initializer ? constant->initializer->value->characters : NULL;
}

bool fo_module_has_description(Arena *arena, FModules *modules, const char *name) {
    return stored_description(arena, modules, name);
}

typedef struct Importer {
    Outliner *o;
    ProgramUnit *module;
    const Line *use;
    const LogicalLine *line;
    const FDirective *directive;
} Importer;

static const char *spell(void *state, int first, int end) {
    const Importer *importer = state;
    int begin = fortran_token_start(importer->directive, first);
    return scan_text_from(
        &(Scanner){importer->o->arena, .line = importer->line, .at = fortran_token_start(importer->directive, end)},
        begin);
}

/* It may be private, so all that is known of it is what the directives say. Until one aligns it, it is a vector that
 * gives the sizes of a gblock or the shares of devices. */
static XmpVariable *find_variable(void *state, int first, int end) {
    const Importer *importer = state;
    Arena *arena = importer->o->arena;
    const char *name = spell(state, first, end);
    FXmpVariable *found = map_get_name(&importer->module->arrays, name);
    if (found)
        return &found->variable;
    found = ARENA_NEW(arena, FXmpVariable);
    bool is_share = importer->directive->xmp_kind == XMP_GPUDATA;
    found->variable = (XmpVariable){.name = name,
                                    .loc = importer->use->outline.loc,
                                    .element = is_share ? XMP_REAL : XMP_SIGNED,
                                    .element_size = "8",
                                    .storage = XMP_ALLOCATED,
                                    .declaration = found};
    LIST_PUSH(arena, found->variable.dimensions, (XmpBounds){0});
    map_put_name(arena, &importer->module->arrays, name, found);
    return &found->variable;
}

static const LogicalLine *line_at_use(const Importer *importer, const char *text) {
    Arena *arena = importer->o->arena;
    int length = (int)strlen(text);
    SourcePlace *places = arena_alloc(arena, (size_t)(length + 1) * sizeof *places);
    for (int i = 0; i <= length; i++)
        places[i] = importer->use->logical->places[0];
    LogicalLine *line = ARENA_NEW(arena, LogicalLine);
    *line = (LogicalLine){SENTINEL_XMP, text, length, places, .loc = importer->use->outline.loc};
    return line;
}

static void import_subject(const Importer *importer, XmpKind kind, const XmpReference *subject) {
    FXmpUnit *module = &importer->module->outline;
    if (kind == XMP_NODES || kind == XMP_TEMPLATE || kind == XMP_GPUNODES)
        LIST_PUSH(importer->o->arena, module->object_names, subject->name.text);
    if (kind != XMP_ALIGN)
        return;
    FXmpVariable *array = subject->name.variable->declaration;
    array->home = module;
    fo_ask_ghost_for_bounds(importer->o, array, subject->subscripts.count);
}

static void import_directive(Importer *importer, const char *text) {
    Outliner *o = importer->o;
    importer->line = line_at_use(importer, text);
    Scanner s = {.arena = o->arena, .options = o->options, .line = importer->line};
    importer->directive = scan_directive(&s, o->diagnostics).node->directive;
    XmpSource source = {importer->directive->tokens, importer, spell, find_variable, .is_fortran = true};
    XmpDirective *directive = xmp_parse(o->arena, o->diagnostics, &source);
    if (!directive)
        return;
    LIST_FOR (subject, directive->subjects)
        import_subject(importer, directive->kind, &subject);
    XmpPlace *place = ARENA_NEW(o->arena, XmpPlace);
    *place = (XmpPlace){.directive = directive, .scope = &importer->module->outline.scope};
    LIST_PUSH(o->arena, o->outline->places, place);
}

static void import_name(const Importer *importer, char *words) {
    Outliner *o = importer->o;
    const char *name = strsep(&words, " "), *original = strsep(&words, " ");
    ProgramUnit *origin = words ? fo_find_module(o, words, importer->use) : NULL;
    if (origin)
        LIST_PUSH(o->arena, importer->module->outline.scope.imports,
                  ((XmpImport){name, original, &origin->outline.scope}));
    else
        diag_error(o->diagnostics, importer->use->outline.loc,
                   "module '%s' needs '%s' from module '%s', which is not found or was not compiled with -fxmp",
                   importer->module->outline.key, name, words ? words : "");
}

static void import_module(Outliner *o, ProgramUnit *module, const Line *use) {
    Importer importer = {.o = o, .module = module, .use = use};
    char *rest = arena_strdup(o->arena, module->outline.description);
    if (strcmp(strsep(&rest, ";"), VERSION_ENTRY) != 0) {
        diag_error(o->diagnostics, use->outline.loc, "module '%s' was compiled by a newer accc", module->outline.key);
        return;
    }
    for (char *entry; (entry = strsep(&rest, ";")) && *entry;) {
        if (strncmp(entry, "import ", strlen("import ")) == 0)
            import_name(&importer, entry + strlen("import "));
        else if (strncmp(entry, "static ", strlen("static ")) == 0)
            map_put_name(o->arena, &module->static_arrays, entry + strlen("static "), module);
        else
            import_directive(&importer, entry);
    }
}

ProgramUnit *fo_find_module(Outliner *o, const char *name, const Line *use) {
    ProgramUnit *module = map_get_name(&o->modules, name);
    if (module)
        return module->outline.description ? module : NULL;
    /* A .mod file of a module that is being read would be from an earlier compilation. */
    if (use->outline.unit->kind == FXMP_MODULE && strcmp(use->outline.unit->key, name) == 0)
        return NULL;
    module = ARENA_NEW(o->arena, ProgramUnit);
    module->outline = (FXmpUnit){.scope.source = module,
                                 .kind = FXMP_MODULE,
                                 .key = name,
                                 .module = name,
                                 .is_imported = true,
                                 .description = stored_description(o->arena, o->compiled_modules, name)};
    map_put_name(o->arena, &o->modules, name, module);
    if (!module->outline.description)
        return NULL;
    import_module(o, module, use);
    return module;
}
