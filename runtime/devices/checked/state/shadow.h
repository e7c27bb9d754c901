/* What is remembered of a stretch of memory, cell by cell. A cell has 8 bytes until an access needs smaller ones. */
#ifndef ACCC_RUNTIME_DEVICES_CHECKED_STATE_SHADOW_H
#define ACCC_RUNTIME_DEVICES_CHECKED_STATE_SHADOW_H

#include "runtime/devices/checked/state/sites.h"

/* Which side has a cell's value. */
typedef enum CellState {
    CELL_UNSET,
    CELL_UNSET_ON_BOTH, /* It was copied to the host while it was unset. */
    CELL_ONLY_ON_HOST,
    CELL_HOST_NEWER,
    CELL_SAME,
    CELL_DEVICE_NEWER,
    CELL_UNDONE /* The host's was newer when the copy that ended the mapping overwrote it. */
} CellState;

enum { CELL_STATE_BITS = 3 };

/* A state, and the site that brought it about. */
typedef uint32_t Origin;
/* A time (order.h), and the site of the access. */
typedef uint64_t Stamp;

typedef struct Stamps {
    Stamp write, read;
} Stamps;

typedef struct Shadow {
    uintptr_t start;
    size_t size;
    int shift;       /* A cell has 2 to this power bytes. */
    Origin *origins; /* Each is NULL until it is needed. */
    Stamps *stamps;
} Shadow;

/* From `first` up to but without `end`. */
typedef struct Cells {
    size_t first, end;
} Cells;

Shadow shadow_new(uintptr_t start, size_t size);
void shadow_free(Shadow *shadow);
void shadow_add_origins(Shadow *shadow);
void shadow_add_stamps(Shadow *shadow);
/* Makes the cells small enough for `boundaries`, the offsets and sizes ORed together. */
void shadow_split(Shadow *shadow, size_t boundaries);

static inline Cells cells_around(const Shadow *shadow, uintptr_t address, size_t size) {
    size_t offset = address - shadow->start;
    return (Cells){offset >> shadow->shift, ((offset + size - 1) >> shadow->shift) + 1};
}

/* The cells that make up exactly these bytes. */
static inline Cells cells_of(Shadow *shadow, uintptr_t address, size_t size) {
    size_t boundaries = (address - shadow->start) | size;
    if (boundaries & ((1U << shadow->shift) - 1))
        shadow_split(shadow, boundaries);
    return cells_around(shadow, address, size);
}

static inline uintptr_t cell_address(const Shadow *shadow, size_t cell) {
    return shadow->start + (cell << shadow->shift);
}

static inline Origin origin_from(CellState state, const Site *site) {
    return (site ? site->number << CELL_STATE_BITS : 0) | state;
}

static inline CellState origin_state(Origin origin) {
    return origin & ((1 << CELL_STATE_BITS) - 1);
}

/* Whether the host's bytes are not what the program takes them for. */
static inline bool misleads_host(CellState state) {
    return state >= CELL_DEVICE_NEWER || state == CELL_UNSET_ON_BOTH;
}

static inline Site *origin_site(Origin origin) {
    return site_numbered(origin >> CELL_STATE_BITS);
}

static inline Stamp stamp_from(uint64_t time, const Site *site) {
    return time << SITE_NUMBER_BITS | site->number;
}

static inline uint64_t stamp_time(Stamp stamp) {
    return stamp >> SITE_NUMBER_BITS;
}

static inline Site *stamp_site(Stamp stamp) {
    return site_numbered(stamp & ((1 << SITE_NUMBER_BITS) - 1));
}

#endif
