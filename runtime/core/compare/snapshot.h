/* The data that a region can reach, as it was before the region, and as the host's run and the device's leave it. */
#ifndef ACCC_RUNTIME_CORE_COMPARE_SNAPSHOT_H
#define ACCC_RUNTIME_CORE_COMPARE_SNAPSHOT_H

#include "runtime/core/compare/layout.h"
#include "runtime/core/compute/run.h"

/* One mapping or allocation. Its addresses are the device's. */
typedef struct Area {
    struct Area *next;
    Interval range;
    const Mapping *mapping; /* Or NULL. */
    struct View *views;
    char *before, *reference;
} Area;

/* How a variable or a stored pointer sees an area. */
typedef struct View {
    struct View *next, *next_in_area;
    Area *area;
    const AcccDataPart *part;
    uintptr_t origin;          /* Of the part's first element. It may lie outside the area. */
    const char *name;          /* Of a variable. */
    const struct View *holder; /* Otherwise the pointer lies there, */
    Leaf pointer;              /* at this place. */
} View;

typedef struct Snapshot {
    const Run *run;
    const Layout *layout;
    const PresentTable *named; /* On the host, the sections that the construct itself names. */
    Area *first, *last;
    IntervalMap areas;
    View *first_view, *last_view;
    struct Relocation *relocations;
    char *shared; /* Holds the references, and outlives the process that computes them. */
    size_t shared_size;
} Snapshot;

/* Adds a variable's data, after the device has finished its earlier work. Returns NULL if its extent is not known. */
Area *snapshot_add(Snapshot *snapshot, const char *name, const AcccDataPart *part, AcccPointer pointer);
/* Adds all that stored pointers lead to, and makes the references, which start as copies that point to each other.
 * Returns false if there is no memory for them. */
bool snapshot_complete(Snapshot *snapshot);

size_t area_size(const Area *area);
/* Where the reference has the byte at a device address, which may lie outside the area. */
char *area_in_reference(const Area *area, const void *address);
/* The device's bytes now. The caller frees them. */
char *snapshot_read(const Snapshot *snapshot, const Area *area);

void snapshot_free(Snapshot *snapshot);

#endif
