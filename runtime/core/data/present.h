/* The present table of one device: which host bytes have a device copy, and which pointers in them are attached. */
#ifndef ACCC_RUNTIME_CORE_DATA_PRESENT_H
#define ACCC_RUNTIME_CORE_DATA_PRESENT_H

#include "runtime/core/device.h"
#include "runtime/core/pool.h"

/* A device copy starts as far from a multiple of this as the host's bytes do. */
enum { KEPT_ALIGNMENT = 16 };

typedef struct Mapping {
    Interval host, device;
    Interval from_base; /* From `base` to the start. In use if the two differ. */
    uintptr_t base;     /* Where element 0 of the section is. */
    Block *block;       /* NULL if the program supplied the memory with acc_map_data, or if it is in a bundle. */
    uintptr_t room_start, room_end; /* The host bytes that the block has space for, or 0. See rooms.h. */
    size_t structured_count, dynamic_count;
    bool is_new;              /* The running directive made it. */
    bool is_pinned;           /* The device copy lies in host memory. See ACCC_REDUCED and AcccResults. */
    bool has_arrived;         /* It is pinned, and holds its last value although the queue has not finished. */
    struct Mapping *next_end; /* Among those that the running directive ends. */
    bool is_ending;
    bool is_of_derived_type;
    int origin_line;
    char origin[]; /* The name, then the file. They are copies, as a mapping may outlive the library that made it. */
} Mapping;

typedef struct Attachment {
    Interval pointer; /* The pointer's own bytes on the host. */
    void *device_value;
    size_t count; /* 0 if only a region's implicit attach made it. */
} Attachment;

typedef struct PresentTable {
    IntervalMap by_host, by_device, by_base, attachments, empty_sections;
} PresentTable;

/* Both counts start at 0. The origin is `name` and the current place. */
Mapping *present_add(PresentTable *table, const char *name, uintptr_t base, uintptr_t start, uintptr_t end,
                     void *device);
/* Also forgets the attachments inside it. The caller frees its block. */
void present_remove(PresentTable *table, Mapping *mapping);
void present_clear(PresentTable *table);

/* These return NULL if there is none. */
Mapping *present_overlapping(const PresentTable *table, uintptr_t start, uintptr_t end); /* The lowest. */
Mapping *present_containing(const PresentTable *table, uintptr_t start, uintptr_t end);
Mapping *present_at_device_address(const PresentTable *table, const void *device);
/* The mapping that a pointer is for: one made with it as the base, or else the one that it points into. */
Mapping *present_for_pointer(const PresentTable *table, uintptr_t pointer);

/* The device address for a host address, which may lie outside the mapping. */
char *mapping_translate(const Mapping *mapping, uintptr_t host);
bool mapping_contains(const Mapping *mapping, uintptr_t start, uintptr_t end);
bool mapping_has_room(const Mapping *mapping);

/* The lowest attachment that overlaps the range, or NULL. */
Attachment *present_attachment_in(const PresentTable *table, uintptr_t start, uintptr_t end);
Attachment *present_add_attachment(PresentTable *table, uintptr_t pointer);
void present_remove_attachment(PresentTable *table, Attachment *attachment);

/* A section of no elements maps nothing, but a region may still be given its pointer. These count such sections. */
void present_add_empty_section(PresentTable *table, uintptr_t base);
void present_remove_empty_section(PresentTable *table, uintptr_t base);
bool present_has_empty_section(const PresentTable *table, uintptr_t base);

/* Fails with "'NAME' PROBLEM", the range, and the range and origin of the mapping in the way, if there is one. */
_Noreturn void fail_mapping(const char *name, const char *problem, uintptr_t start, uintptr_t end,
                            const Mapping *other);
/* The mapping that holds the whole range, or NULL if none of it is present. Fails if only a part is. */
Mapping *present_whole(const PresentTable *table, const char *name, uintptr_t start, uintptr_t end);
_Noreturn void fail_absent(const char *name, uintptr_t start, uintptr_t end);

#endif
