/* The host target maps nothing, so only the clauses can tell how far the data behind a pointer reaches. While regions
 * are compared, these keep what the clauses name in tables whose device addresses are the host's own. */
#ifndef ACCC_RUNTIME_CORE_COMPARE_HOST_DATA_H
#define ACCC_RUNTIME_CORE_COMPARE_HOST_DATA_H

#include "runtime/core/compute/run.h"
#include "runtime/core/data/clauses.h"

/* For data constructs, and for enter data and exit data. */
void host_data_enter(const Group *group);
void host_data_exit(const Group *group);

/* What a compute construct names or implies. The caller clears the table. */
void host_data_of_construct(PresentTable *named, const Run *run, const AcccDirective *directive);
void host_data_add_object(PresentTable *named, void *object, size_t size);

/* Looks in `named` first. Changes nothing if no clause has named the data. */
void host_data_find(const PresentTable *named, uintptr_t pointer, uintptr_t *start, uintptr_t *end);

#endif
