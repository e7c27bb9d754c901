/* The translated files that are loaded in the process: their targets, their globals and their declare directives. */
#ifndef ACCC_RUNTIME_CORE_UNITS_H
#define ACCC_RUNTIME_CORE_UNITS_H

#include "runtime/core/targets.h"

#include <stdio.h>

typedef struct TargetList {
    int count;
    const Target *targets[TARGET_COUNT];
} TargetList;

/* The runtime's copy of a declare directive. Serial numbers rise from 1. */
typedef struct Declaration {
    struct Declaration *next;
    const AcccUnit *unit;
    unsigned long serial;
    AcccDirective directive;
} Declaration;

void units_add(const AcccUnit *unit);
/* Returns whether it was the last unit with kernels. */
bool units_remove(const AcccUnit *unit);

/* Some file was built with -fsanitize=acc. From then on the checked target is the only one that the files share. */
void units_ask_for_checks(void);
bool units_are_checked(void);
/* The first target but the host that the link named, or NULL. */
const Target *first_linked_device(void);

/* The targets that -target asked for in every file with kernels, in the order of the first. Where no file has kernels,
 * those of the link. */
TargetList units_shared_targets(void);
/* Whether the program can run there, if it asks to. */
bool units_support(const Target *target);
/* Whether the link named the target, so that `auto` was not the reason for it. */
bool link_names_target(const Target *target);
/* Prints a line for the first file with each different list of targets. */
void units_describe_targets(FILE *out);

/* Fails if no unit has the key. */
AcccGlobal units_find_global(const AcccUnit *nearest, const char *key);

void units_add_declaration(const AcccUnit *unit, const AcccDirective *directive);
/* The first declaration with a higher serial number, or NULL. */
const Declaration *units_declaration_after(unsigned long serial);

void units_lock(void);
void units_unlock(void);

#endif
