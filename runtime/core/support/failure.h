/* Errors that stop the program, and the place that they name. */
#ifndef ACCC_RUNTIME_CORE_SUPPORT_FAILURE_H
#define ACCC_RUNTIME_CORE_SUPPORT_FAILURE_H

#include <stdbool.h>
#include <stddef.h>

/* A directive, or with line 0 the API routine whose name is in `file`. */
typedef struct Place {
    const char *file;
    int line;
} Place;

enum { PLACE_TEXT_SIZE = 1024 };

/* Writes "file:line" or the routine's name to `text`, and returns it. */
const char *place_text(Place where, char text[PLACE_TEXT_SIZE]);

/* Sets what the calling thread is executing. Every entry to the runtime does. */
void set_current_place(Place where);
Place current_place(void);

/* The last few different regions that a queue has started since it was idle, oldest first. */
typedef struct RegionTrail {
    Place places[8];
    int count;
} RegionTrail;

void trail_add(RegionTrail *trail, Place region);
Place trail_last(const RegionTrail *trail); /* It is not empty. */

/* A device reports a fault late, so fail_on_device names these regions too. Takes and returns NULL for none. Returns
 * those that were set before. */
const RegionTrail *set_suspects(const RegionTrail *regions);

/* Prints "PLACE: warning: TEXT". */
void warn(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Prints "PLACE: error: TEXT", writes the profile and exits with status 1. */
_Noreturn void fail(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* The same for an error that a driver reports. */
_Noreturn void fail_on_device(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Prints `text` as it is, writes the profile and aborts, as a failed assert does. */
_Noreturn void fail_assertion(const char *text);

/* Whether the calling thread is inside fail(), where it may still hold locks. */
bool is_failing(void);

/* Host memory. These never return NULL. */
void *allocate_aligned(size_t alignment, size_t size);
void *allocate_zeroed(size_t count, size_t size);
void *reallocate(void *memory, size_t count, size_t size);
char *copy_text(const char *text);

#endif
