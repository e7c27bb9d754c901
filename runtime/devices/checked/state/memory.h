/* The checked device's memory, and which of the host's bytes it holds copies of. */
#ifndef ACCC_RUNTIME_DEVICES_CHECKED_STATE_MEMORY_H
#define ACCC_RUNTIME_DEVICES_CHECKED_STATE_MEMORY_H

#include "runtime/devices/checked/state/shadow.h"
#include "runtime/devices/checked/state/shapes.h"

/* Fills new memory. Where it is gone, something has written there, though perhaps unseen. */
enum { POISON = 0xa5 };

typedef struct Copy Copy;

/* One allocation. */
typedef struct Memory {
    Interval reach; /* With a margin on each side, in which an access is taken to be meant for it. */
    uintptr_t start, end;
    Shadow shadow; /* It has no origins if the memory is the runtime's own. */
    Site *site;    /* Where the program asked for it, if it did. */
    Copy *copies;  /* Only a room, or memory from acc_malloc, can have several. */

    /* Each is the number of the last launch for which it was so. */
    unsigned writable_in, surveyed_in;
    unsigned *sound_in, *unsound_in; /* For each chunk. See windows.c. */
    size_t sound_count;
} Memory;

/* One mapping. */
struct Copy {
    Interval host;
    uintptr_t device;
    Memory *memory;
    Copy *next;
    /* For each cell, the value that its older side was last seen to have: the device's if the host's is newer, and else
     * the host's. It shows the changes that no hook has seen. */
    char *known;

    Shape shape;
    char *operand;
    int action;
    bool is_implicit;
    bool is_firstprivate; /* It stands for the copy that a region had of a number. */
    const struct Mapping *mapping;
    Site *site, *end_site;

    /* The host's memory has been freed, and no region has been given that address since. */
    bool is_orphan, was_orphan;
    size_t lost_bytes; /* Once it has ended: those of which the host has not got the value. */
};

/* Returns NULL if the host has no memory for it. */
Memory *memory_allocate(size_t size);
/* A copy that ends with values which the host lacks is kept, as a lost one, until the host has no more use for them. */
void memory_release(Memory *memory, Site *site);
/* The allocation that the address is in or close to, or NULL. */
Memory *memory_near(uintptr_t address);
bool is_in_device_memory(uintptr_t address);

Copy *copy_begin(Memory *memory, uintptr_t host_start, uintptr_t host_end, uintptr_t device, const char *operand);
/* The program has found it by its host address, so that address is in use again. */
void copy_reclaim(Copy *copy);
void copy_rename(Copy *copy, const Shape *shape);
/* Frees it, and a lost one's memory too. */
void copy_forget(Copy *copy);

/* The lowest that overlaps the host's range, or NULL. */
Copy *copy_in(uintptr_t start, uintptr_t end);
Copy *lost_copy_in(uintptr_t start, uintptr_t end);

static inline Copy *copy_at_device(const Memory *memory, uintptr_t device) {
    Copy *copy = memory->copies;
    while (copy && device - copy->device >= copy->host.end - copy->host.start)
        copy = copy->next;
    return copy;
}

static inline uintptr_t host_address_in(const Copy *copy, uintptr_t device) {
    return copy->host.start + (device - copy->device);
}

static inline uintptr_t device_address_in(const Copy *copy, uintptr_t host) {
    return copy->device + (host - copy->host.start);
}

static inline char *known_bytes(const Copy *copy, uintptr_t device) {
    return copy->known + (device - copy->device);
}

#endif
