/* What the store knows of a plane, and of itself.
 *
 * A plane *owns* the cells of its blocks that stand for an address and lie within the layout's extent. If it has
 * contents it is up to date in those, but for slabs that are marked. It is *dirty* if the image may not be. Its other
 * cells are copies: of a neighbour's, or else, outside the extent, of the image. Those are its *ghosts*. */
#ifndef ACCC_BACKENDS_MNCORE_STORE_PLANE_H
#define ACCC_BACKENDS_MNCORE_STORE_PLANE_H

#include "backends/mncore/store/reach.h"
#include "backends/mncore/store/transfer.h"

#include <sys/queue.h>

enum { MN_MOST_SLABS = 16, MN_BANK_QUADS = MN_BANK_ROOM / MN_CYCLES };

typedef enum MnSlabState {
    MN_SLAB_UNSAVED,
    MN_SLAB_SAVED,    /* The image has its values. */
    MN_SLAB_OUTDATED, /* The host or another plane has written some of it. */
} MnSlabState;

/* The cells whose coordinate on one axis is from `first` to before `end`. */
typedef struct MnSlab {
    int axis;
    int64_t first, end;
    MnSlabState state;
} MnSlab;

/* The cells that code may read: those of `box`, each in its own block and in halos of these widths. */
typedef struct MnSurround {
    MnHalo halo;
    bool has_corners;
    MnBox box;
} MnSurround;

struct MnPlane {
    TAILQ_ENTRY(MnPlane) by_use;
    uint64_t last_use;

    MnContents contents;
    IrTypeKind type;
    MnView view; /* Its halo is the room that it has in LM. Other planes are one axis of slots. */
    MnTable *table;
    MnBox owned;
    MnReach reach; /* Of those cells. */
    MnSpread spread;

    bool has_contents, is_dirty;
    MnSurround fresh; /* What is up to date. */
    MnReach fresh_reach;
    MnSlab slabs[MN_MOST_SLABS]; /* That others have read or written, as they probably will again. */
    int slab_count;

    bool is_in_lm;
    MnBank bank;
    int start; /* Of its room. */

    bool is_in_dram; /* With its present values. DRAM has only the blocks. */
    TAILQ_ENTRY(MnPlane) by_dram_address;
    int64_t dram_address, dram_size;
};

TAILQ_HEAD(MnPlaneList, MnPlane);

struct MnStore {
    MnStream *stream;

    struct MnImage **images; /* By address. */
    int image_count, image_capacity;
    struct MnImage *last_found;
    int64_t allocated_bytes;
    uint64_t last_version;

    struct MnPlaneList planes; /* From the one that was used longest ago. */
    int plane_count;
    uint64_t clock;
    MnPlane *tenants[MN_BANK_COUNT][MN_BANK_QUADS];
    struct MnPlaneList in_dram;
    int64_t dram_used; /* Of each group. */
};

/* It has no contents, and no room anywhere. */
MnPlane *mn_plane_new(MnStore *store, const MnRequest *request);
/* Its values are lost. */
void mn_plane_free(MnStore *store, MnPlane *plane);
/* Whether it owns the cells that the request asks for, in the same slots. */
bool mn_plane_serves(const MnPlane *plane, const MnRequest *request);
void mn_plane_note_use(MnStore *store, MnPlane *plane);

MnSurround mn_view_surround(const MnView *view);
void mn_plane_set_fresh(MnPlane *plane, const MnSurround *fresh);
/* Only the cells that it owns stay fresh. */
void mn_plane_outdate_copies(MnPlane *plane);

/* The coordinates within a block and its halo. */
MnBox mn_local_box(const MnView *view, const MnHalo *halo);

int mn_block_size(const MnPlane *plane);
/* The quads of LM that it would take with this halo. */
int64_t mn_plane_quads(const MnPlane *plane, const MnHalo *room);
/* For a plane in LM: returns the address of its block's first cell. */
int mn_plane_origin(const MnPlane *plane, int *slot_strides);
/* The addresses of a local box, row by row. They live in the arena. */
MnSlots mn_plane_slots(Arena *arena, const MnPlane *plane, const MnBox *local);
MnSlots mn_block_slots(Arena *arena, const MnPlane *plane);

void mn_plane_take_lm(MnStore *store, MnPlane *plane, MnBank bank, int start, const MnHalo *room);
void mn_plane_leave_lm(MnStore *store, MnPlane *plane);
/* It keeps that room for life. */
void mn_plane_take_dram(MnStore *store, MnPlane *plane);

#endif
