/* A .mod file is a line with its version and eight lists. A symbol is six items of the seventh,
 *     26 'nx' 'grid' '' 1 ((PARAMETER ...) () (INTEGER 4 ...) 0 0 () (CONSTANT ...) () 0 ...)
 * and everything else names it by its number. The file repeats what it takes from other modules. */
#ifndef ACCC_FRONTEND_FORTRAN_MODULES_MODULE_FILE_H
#define ACCC_FRONTEND_FORTRAN_MODULES_MODULE_FILE_H

#include "frontend/fortran/modules/items.h"
#include "frontend/fortran/modules/modules.h"

enum {
    MOD_OPERATORS,
    MOD_USER_OPERATORS,
    MOD_GENERICS,
    MOD_COMMONS,
    MOD_EQUIVALENCES,
    MOD_SYMBOLS = 6,
    MOD_NAMES,
    MOD_LISTS
};

typedef struct ModSymbol {
    const char *name, *module, *binding_name;
    bool is_at_module_level;
    const ModItem *attributes, *components, *type, *next_in_common, *dummies, *value, *shape, *result, *bindings;
    const char *common_block;
    struct ModSymbol *previous_in_common;
    bool is_equivalenced;
    FEntity *entity;
} ModSymbol;

struct FModules {
    Arena *arena;
    const FortranOptions *options;
    Map modules;
    Map shared; /* Entities by their module and name, whichever file they were found in. */
    FEntityList unchecked;
};

struct FModule {
    FModules *modules;
    Arena *arena;
    const char *fault;
    Map symbols;        /* ModSymbol by number. */
    Map visible;        /* ModSymbol by the name that users see. A derived type's begins with a capital. */
    Map generics;       /* ModSymbolList by name. */
    StringList origins; /* The modules that its variables come from. */
    bool has_declare_marker;
    Map found; /* What module_lookup has returned. */
};

typedef LIST(ModSymbol *) ModSymbolList;

/* module_file.c. NULL if there is no such symbol. */
ModSymbol *mod_symbol(const FModule *module, const ModItem *number);
/* "operator(+)" and the like. Assignment comes after all operators. */
const char *mod_operator_name(Arena *arena, int64_t number);

/* intrinsic_modules.c. The lists that a .mod file of this module would hold, or NULL if it is not built in. */
char *intrinsic_module_text(Arena *arena, const FortranOptions *options, const char *name);

/* entities.c */
FEntity *mod_entity(FModule *module, ModSymbol *symbol);
FEntity *mod_new_entity(FModule *module, FEntityKind kind, const char *name);
/* Makes it an FE_UNKNOWN, since its `part` is not understood. */
void mod_give_up(Arena *arena, FEntity *entity, const char *part);
/* The parent of an extended type, or NULL. */
ModSymbol *mod_parent_type(const FModule *module, const ModSymbol *type);
/* A type and its ancestors, the oldest first. */
ModSymbolList mod_lineage(const FModule *module, ModSymbol *type);
/* A new one each time; NULL if it is not understood. */
FType *mod_type(FModule *module, const ModItem *type);

/* bindings.c */
void mod_add_bindings(FModule *module, ModSymbol *type);

/* soundness.c */
void mod_check_new_entities(FModules *modules);

/* constants.c. NULL unless the expression is a constant. A character value has its length in `integer`. */
FExpr *mod_constant(FModule *module, const ModItem *expression);

/* result_bounds.c. A resolved scalar integer with no place, or NULL if it is not understood. */
FExpr *mod_result_bound(FModule *module, const ModItem *item);

#endif
