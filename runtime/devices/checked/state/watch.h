/* Which host memory the hooks in host code tell the runtime about. */
#ifndef ACCC_RUNTIME_DEVICES_CHECKED_STATE_WATCH_H
#define ACCC_RUNTIME_DEVICES_CHECKED_STATE_WATCH_H

#include <stdbool.h>
#include <stdint.h>

/* They are counted, so ranges may overlap. */
void watch_begin(uintptr_t start, uintptr_t end);
void watch_end(uintptr_t start, uintptr_t end);

/* If the calling thread's stack below `frame` may have held watched data, where that starts; else 0. Needs no lock. */
uintptr_t watch_leave_frame(uintptr_t frame);

/* Whether the process has memory at all these addresses. */
bool host_has_memory(uintptr_t start, uintptr_t end);

#endif
