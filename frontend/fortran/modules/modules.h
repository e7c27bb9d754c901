/* Modules that were compiled before: gfortran's .mod files, and the intrinsic modules, which have none. */
#ifndef ACCC_FRONTEND_FORTRAN_MODULES_MODULES_H
#define ACCC_FRONTEND_FORTRAN_MODULES_MODULES_H

#include "frontend/fortran/semantics/semantics.h"

typedef struct FModules FModules;
typedef struct FModule FModule;

FModules *fortran_modules_new(Arena *arena, const FortranOptions *options);

/* Never NULL. A module that is missing or cannot be read has a fault, which matters only if a region needs a name.
 * The name may also be that of an .smod file, which shows a submodule all the names of its parent. */
FModule *module_open(FModules *modules, const char *name);
const char *module_fault(const FModule *module);

/* A public name, "operator(+)" or "assignment(=)"; NULL if the module has none. Entities are built on demand, and one
 * that several modules repeat is built once. */
FEntity *module_lookup(FModule *module, const char *name);

/* Whether a variable that the module makes visible may be in a declare directive. */
bool module_may_declare_for_device(const FModule *module);

#endif
