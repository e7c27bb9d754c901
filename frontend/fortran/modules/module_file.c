/* Finds, unpacks and indexes modules, and looks names up in them. */
#include "frontend/fortran/modules/module_file.h"

#include "xcodeml/declare_marker.h"
#include "xcodeml/support/buffer.h"

#include <ctype.h>
#include <string.h>
#include <sys/stat.h>
#include <zlib.h>

/* GCC 8 to 14 write version 15, and GCC 15 writes 16. */
static const char *const known_headers[] = {"GFORTRAN module version '15'", "GFORTRAN module version '16'"};

/* As gfortran numbers them: the signs come first, and comparisons twice, as == and as .eq. */
static const char *const operators[] = {"+",    "-",     "+",      "-",  "*",  "/",  "**",   "//", ".and.",
                                        ".or.", ".eqv.", ".neqv.", "==", "/=", ">",  ">=",   "<",  "<=",
                                        "==",   "/=",    ">",      ">=", "<",  "<=", ".not."};

const char *mod_operator_name(Arena *arena, int64_t number) {
    bool is_operator = number >= 0 && number < COUNT_OF(operators);
    return is_operator ? arena_format(arena, "operator(%s)", operators[number]) : "assignment(=)";
}

ModSymbol *mod_symbol(const FModule *module, const ModItem *number) {
    return map_get_name(&module->symbols, number->text);
}

/* Which fields a body has depends on the kind of symbol. */
static void split_body(ModSymbol *symbol, const ModItem *body) {
    int at = 0;
    symbol->attributes = mod_at(body, at++);
    symbol->components = mod_at(body, at++);
    at += symbol->components->count > 0; /* Their default access. */
    symbol->type = mod_at(body, at++);
    at++; /* The namespace of the dummies. */
    symbol->next_in_common = mod_at(body, at++);
    symbol->dummies = mod_at(body, at++);
    symbol->value = mod_at(body, mod_is(symbol->attributes, 0, "PARAMETER") ? at++ : -1);
    symbol->shape = mod_at(body, at++);
    symbol->result = mod_at(body, at++);
    symbol->bindings = mod_at(body, at);
}

static void index_symbols(FModule *module, const char *name, const ModItem *list) {
    enum { NUMBER, NAME, MODULE, BINDING_NAME, NAMESPACE, BODY, FIELD_COUNT };
    for (int i = 0; i + FIELD_COUNT <= list->count; i += FIELD_COUNT) {
        ModSymbol *symbol = ARENA_NEW(module->arena, ModSymbol);
        symbol->name = mod_text(list, i + NAME);
        symbol->module = mod_text(list, i + MODULE);
        symbol->binding_name = mod_text(list, i + BINDING_NAME);
        split_body(symbol, mod_at(list, i + BODY));
        /* A type that only a procedure imports lies in that procedure's namespace, but is still its module's. */
        bool is_imported_type = mod_is(symbol->attributes, 0, "DERIVED") && strcmp(symbol->module, name) != 0;
        symbol->is_at_module_level = *symbol->module && (is_imported_type || mod_is(list, i + NAMESPACE, "1"));
        module->has_declare_marker |= strncmp(symbol->name, DECLARE_MARKER_PREFIX, strlen(DECLARE_MARKER_PREFIX)) == 0;
        if (symbol->is_at_module_level && mod_is(symbol->attributes, 0, "VARIABLE"))
            LIST_PUSH(module->arena, module->origins, symbol->module);
        map_put_name(module->arena, &module->symbols, mod_text(list, i + NUMBER), symbol);
    }
}

static void index_names(FModule *module, const ModItem *list) {
    enum { NAME, IS_AMBIGUOUS, NUMBER, FIELD_COUNT };
    for (int i = 0; i + FIELD_COUNT <= list->count; i += FIELD_COUNT)
        if (!mod_number(list, i + IS_AMBIGUOUS))
            map_put_name(module->arena, &module->visible, mod_text(list, i),
                         mod_symbol(module, mod_at(list, i + NUMBER)));
}

static void add_specifics(FModule *module, const char *name, const ModItem *list, int first) {
    for (int i = first; i < list->count; i++) {
        ModSymbol *specific = mod_symbol(module, mod_at(list, i));
        if (!specific)
            continue;
        ModSymbolList *specifics = map_get_name(&module->generics, name);
        if (!specifics) {
            specifics = ARENA_NEW(module->arena, ModSymbolList);
            map_put_name(module->arena, &module->generics, name, specifics);
        }
        LIST_PUSH(module->arena, *specifics, specific);
    }
}

/* A named one is ('name' 'module' specifics...). */
static void index_generics(FModule *module, const ModItem *file) {
    for (int i = 0; i <= COUNT_OF(operators); i++)
        add_specifics(module, mod_operator_name(module->arena, i), mod_at(mod_at(file, MOD_OPERATORS), i), 0);
    const ModItem *user_operators = mod_at(file, MOD_USER_OPERATORS), *generics = mod_at(file, MOD_GENERICS);
    for (int i = 0; i < user_operators->count; i++) {
        const ModItem *entry = mod_at(user_operators, i);
        add_specifics(module, arena_format(module->arena, "operator(.%s.)", mod_text(entry, 0)), entry, 2);
    }
    for (int i = 0; i < generics->count; i++)
        add_specifics(module, mod_text(mod_at(generics, i), 0), mod_at(generics, i), 2);
}

/* A block is ('name' first-variable ...), and each variable names the next. */
static void mark_commons(FModule *module, const ModItem *blocks) {
    for (int i = 0; i < blocks->count; i++) {
        const char *name = mod_text(mod_at(blocks, i), 0);
        ModSymbol *symbol = mod_symbol(module, mod_at(mod_at(blocks, i), 1)), *previous = NULL;
        for (; symbol && !symbol->common_block; symbol = mod_symbol(module, symbol->next_in_common)) {
            symbol->common_block = strcmp(name, "__BLNK__") == 0 ? "" : name;
            symbol->previous_in_common = previous;
            previous = symbol;
        }
    }
}

/* A group alternates a name of its own and (VARIABLE type rank symbol ...). */
static void mark_equivalences(FModule *module, const ModItem *groups) {
    for (int i = 0; i < groups->count; i++) {
        const ModItem *group = mod_at(groups, i);
        for (int j = 1; j < group->count; j += 2) {
            ModSymbol *symbol = mod_symbol(module, mod_at(mod_at(group, j), 3));
            if (symbol)
                symbol->is_equivalenced = true;
        }
    }
}

static bool index_lists(FModule *module, const char *name, char *text) {
    const ModItem *file = mod_parse_items(module->arena, text);
    if (!file || file->count != MOD_LISTS)
        return false;
    index_symbols(module, name, mod_at(file, MOD_SYMBOLS));
    index_names(module, mod_at(file, MOD_NAMES));
    index_generics(module, file);
    mark_commons(module, mod_at(file, MOD_COMMONS));
    mark_equivalences(module, mod_at(file, MOD_EQUIVALENCES));
    return true;
}

/* The name may come from another module file, and must not lead out of the folders. */
static const char *find_file(const FModules *modules, const char *name) {
    if (strchr(name, '/'))
        return NULL;
    LIST_FOR (folder, modules->options->include_dirs) {
        const char *path = arena_format(modules->arena, "%s/%s", folder, name);
        struct stat status;
        if (stat(path, &status) == 0 && S_ISREG(status.st_mode))
            return path;
    }
    return NULL;
}

static bool unpack(const char *path, Buffer *text) {
    gzFile file = gzopen(path, "rbe");
    if (!file)
        return false;
    char block[1 << 16];
    int length;
    while ((length = gzread(file, block, sizeof block)) > 0)
        buffer_append(text, block, (size_t)length);
    return gzclose(file) == Z_OK && length == 0;
}

static bool has_known_version(const char *text) {
    for (int i = 0; i < COUNT_OF(known_headers); i++)
        if (strncmp(text, known_headers[i], strlen(known_headers[i])) == 0)
            return true;
    return false;
}

/* Returns the fault, if any. */
static const char *load(FModule *module, const char *name) {
    Arena *arena = module->arena;
    const char *file = strchr(name, '.') ? name : arena_format(arena, "%s.mod", name);
    const char *path = find_file(module->modules, file);
    if (!path) {
        char *text = intrinsic_module_text(arena, module->modules->options, name);
        return text && index_lists(module, name, text) ? NULL : arena_format(arena, "'%s' was not found", file);
    }
    Buffer text = buffer_new(arena);
    if (!unpack(path, &text))
        return arena_format(arena, "'%s' cannot be read", path);
    if (!has_known_version(text.bytes))
        return arena_format(arena, "'%s' is not from a version of gfortran that accc knows", path);
    char *lists = text.bytes + strcspn(text.bytes, "\n");
    return index_lists(module, name, lists) ? NULL : arena_format(arena, "'%s' is damaged", path);
}

FModules *fortran_modules_new(Arena *arena, const FortranOptions *options) {
    FModules *modules = ARENA_NEW(arena, FModules);
    *modules = (FModules){.arena = arena, .options = options};
    return modules;
}

FModule *module_open(FModules *modules, const char *name) {
    FModule *module = map_get_name(&modules->modules, name);
    if (module)
        return module;
    module = ARENA_NEW(modules->arena, FModule);
    *module = (FModule){.modules = modules, .arena = modules->arena};
    module->fault = load(module, name);
    map_put_name(modules->arena, &modules->modules, arena_strdup(modules->arena, name), module);
    return module;
}

const char *module_fault(const FModule *module) {
    return module->fault;
}

/* A module that passes a variable on with `only` leaves its marker behind. */
bool module_may_declare_for_device(const FModule *module) {
    LIST_FOR (origin, module->origins)
        if (module_open(module->modules, origin)->has_declare_marker)
            return true;
    return module->has_declare_marker;
}

/* gfortran makes a generic of every type's name, for its constructor. */
static FEntity *build_generic(FModule *module, const char *name, const ModSymbolList *specifics) {
    FEntity *generic = mod_new_entity(module, FE_GENERIC, name);
    Map seen = {0};
    LIST_FOR (specific, *specifics) {
        FEntity *member = mod_entity(module, specific);
        if (!map_get(&seen, member))
            LIST_PUSH(module->arena, generic->members, member);
        map_put(module->arena, &seen, member, member);
    }
    bool is_only_a_type = generic->members.count == 1 && generic->members.items[0]->kind == FE_TYPE;
    return is_only_a_type ? generic->members.items[0] : generic;
}

/* The IEEE modules are intrinsic although they have files. Their specific procedures exist only in the host's library.
 */
static bool is_ieee_procedure(const char *name, const ModSymbol *specific) {
    return strncmp(name, "ieee_", strlen("ieee_")) == 0 && strncmp(specific->module, "ieee_", strlen("ieee_")) == 0 &&
           mod_is(specific->attributes, 0, "PROCEDURE");
}

static FEntity *build_visible(FModule *module, const char *name) {
    const ModSymbolList *specifics = map_get_name(&module->generics, name);
    if (specifics && is_ieee_procedure(name, specifics->items[0])) {
        FEntity *procedure = mod_new_entity(module, FE_PROCEDURE, name);
        procedure->attributes = F_BIT(F_INTRINSIC);
        return procedure;
    }
    if (specifics)
        return build_generic(module, name, specifics);
    const char *type_name = arena_format(module->arena, "%c%s", toupper((unsigned char)*name), name + (*name != '\0'));
    ModSymbol *symbol = map_get_name(&module->visible, type_name);
    if (!symbol)
        symbol = map_get_name(&module->visible, name);
    return symbol && !mod_is(symbol->attributes, 0, "MODULE") ? mod_entity(module, symbol) : NULL;
}

FEntity *module_lookup(FModule *module, const char *name) {
    FEntity *entity = map_get_name(&module->found, name);
    if (entity)
        return entity;
    name = arena_strdup(module->arena, name);
    entity = build_visible(module, name);
    mod_check_new_entities(module->modules);
    map_put_name(module->arena, &module->found, name, entity);
    return entity;
}
