/* Work on large pieces of host memory, which all threads share. */
#ifndef ACCC_RUNTIME_CORE_SUPPORT_HOST_MEMORY_H
#define ACCC_RUNTIME_CORE_SUPPORT_HOST_MEMORY_H

#include <stdbool.h>
#include <stddef.h>

enum { HUGE_PAGE = 2 << 20 };

void host_memory_copy(char *to, const char *from, size_t size, bool bypasses_caches);

/* Gives pages to memory that is about to be overwritten whole, if it looks untouched. Faulting them in one by one takes
 * several times as long as the copy. */
void host_memory_populate(char *start, size_t size);

#endif
