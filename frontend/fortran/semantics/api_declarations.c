#include "frontend/fortran/semantics/api_declarations.h"

#include <string.h>

typedef struct Dropper {
    Diagnostics *diagnostics;
    FModules *modules;
    char *text;
} Dropper;

static bool repeats_api(FModule *api, const FStmt *statement) {
    LIST_FOR (declarator, statement->declarators) {
        const FEntity *function = module_lookup(api, declarator->name);
        if (!function || function->kind != FE_PROCEDURE || !function->type ||
            function->type->base != declarator->type_spec.base || declarator->shape.count || declarator->initializer ||
            (declarator->attributes & ~F_BIT(F_EXTERNAL)))
            return false;
    }
    return statement->declarators.count > 0;
}

/* Blanks keep every later offset and line number as it is. */
static void drop(const Dropper *dropper, FStmt *statement) {
    diag_warning(dropper->diagnostics, statement->loc,
                 "this declaration is ignored: the openacc module already declares '%s'",
                 statement->declarators.items[0]->name);
    for (size_t i = statement->begin; i < statement->end; i++)
        if (dropper->text[i] != '\n')
            dropper->text[i] = ' ';
    statement->declarators.count = 0;
    statement->attributes = 0;
}

static void drop_in_unit(const Dropper *dropper, const FProgramUnit *unit) {
    FModule *api = NULL;
    LIST_FOR (statement, unit->body) {
        if (statement->kind == FS_USE && strcmp(statement->name, "openacc") == 0 && !statement->is_only &&
            !statement->declarators.count)
            api = module_open(dropper->modules, statement->name);
        else if (api && statement->kind == FS_DECLARATION && repeats_api(api, statement))
            drop(dropper, statement);
    }
    LIST_FOR (contained, unit->contained)
        drop_in_unit(dropper, contained);
}

void drop_api_declarations(Arena *arena, Diagnostics *diagnostics, FModules *modules, FFile *file) {
    Dropper dropper = {diagnostics, modules, arena_copy(arena, file->text, file->length)};
    LIST_FOR (unit, file->units)
        drop_in_unit(&dropper, unit);
    file->text = dropper.text;
}
