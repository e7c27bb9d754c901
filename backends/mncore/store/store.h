/* Device memory on MN-Core. A PE can only address its own LM, so an allocation has no single place on the machine.
 * Instead kernels ask for *planes*: some cells in the same slots of every PE, each of which stands for an address. The
 * store keeps planes in LM while it can and in DRAM after that, and keeps them coherent with each other and with the
 * allocation's image on the host, through which all copies pass. It moves data only by emitting instructions. */
#ifndef ACCC_BACKENDS_MNCORE_STORE_STORE_H
#define ACCC_BACKENDS_MNCORE_STORE_STORE_H

#include "backends/mncore/cell.h"
#include "backends/mncore/store/layout.h"
#include "backends/mncore/stream.h"
#include "xcodeml/directive.h"

typedef struct MnStore MnStore;
typedef struct MnPlane MnPlane;

/* The stream outlives the store. */
MnStore *mn_store_open(MnStream *stream);
void mn_store_close(MnStore *store);
MnStream *mn_store_stream(MnStore *store);

typedef struct MnAllocation {
    uintptr_t start;
    int64_t size;
    uint64_t version; /* Unique in the store, and new after each write. */
    MnWish wish;
} MnAllocation;

/* Returns the address of a zeroed image, or 0 if the host has no room. A large one costs nothing until it is used. */
uintptr_t mn_store_allocate(MnStore *store, int64_t size);
void mn_store_release(MnStore *store, uintptr_t start);
/* For the allocation that holds `address`. It replaces the clauses that it has. Given the array's extents, it fails if
 * the blocks cannot fit in an LM. */
void mn_store_wish(MnStore *store, uintptr_t address, const char *name, const int64_t *extents, const MnWish *wish);

/* The one that holds this address, or NULL. */
const MnAllocation *mn_store_find(MnStore *store, uintptr_t address);

/* The host's access. After either call the bytes can be read at their own addresses; after the second, written too. */
void mn_store_before_read(MnStore *store, uintptr_t address, int64_t size);
void mn_store_before_write(MnStore *store, uintptr_t address, int64_t size);
/* Cheaper, for bytes that will all be written and not read. */
void mn_store_before_overwrite(MnStore *store, uintptr_t address, int64_t size);
void mn_store_clear(MnStore *store, uintptr_t address, int64_t size);

/* A grid over memory: the cell at g stands for `base` + the sum of g[d] * strides[d], if first[d] <= g[d] < end[d] and
 * that lies in `allocation`. Cells may lie outside the layout's extent by the width of the halo, which is at most a
 * block on an axis that is split. Other cells hold anything and are never written back. An axis with stride 0 takes one
 * slot, and its first and end mean nothing. */
typedef struct MnView {
    const MnAllocation *allocation;
    uintptr_t base;
    int64_t strides[MN_MAX_RANK], first[MN_MAX_RANK], end[MN_MAX_RANK];
    MnLayout layout;
    MnHalo halo;
    bool has_corners; /* Code reads cells that are in the halo along two axes at once. */
} MnView;

/* Words that the host has worked out for each slot of the first `pe_count` PEs; for the others they are 0. It does not
 * change once it has been in a request, so the store knows it again by its address. */
typedef struct MnTable {
    int references;
    int slot_count, pe_count;
    bool is_broadcast;            /* Then pe_count is 1, and all PEs get those words. */
    struct MnTableSurvey *survey; /* The store's own, as is the next. */
    int plane_count;
    uint64_t words[]; /* [slot][pe] */
} MnTable;

/* Zeroed, with one reference. */
MnTable *mn_table_new(int slot_count, int pe_count);
void mn_table_release(MnTable *table);

typedef enum MnContents {
    MN_OF_VIEW,
    MN_OF_ADDRESSES, /* The table's words are addresses, in any allocations. One in none gives anything. */
    MN_OF_CELLS,     /* They are the cells themselves. Never written. */
    MN_OF_SCRATCH,   /* `plane` is given. */
} MnContents;

typedef struct MnRequest {
    MnContents contents;
    IrTypeKind type;
    MnView view;
    MnTable *table;
    const char *name; /* For messages. */
    bool needs_lm0;   /* It is indexed through T. */
    /* Only cells of the block are, never the halo. No two cells of a written plane stand for one address. */
    bool is_written;
    bool is_overwritten; /* Each cell that stands for an address will be written before it is read. */
    int accesses;        /* By the code for one cell. The store spreads these over the two banks. */

    /* The answer. A resident plane with a wider halo may serve, so slots must be worked out from these. */
    MnPlane *plane;
    MnBank bank;
    int origin;                    /* The address of slot 0, or of the block's first cell. */
    int slot_strides[MN_MAX_RANK]; /* Of a view. 0 along an axis with stride 0. */
} MnRequest;

/* Brings all the planes into LM, up to date, halos included. They stay there until the next call on the store. This may
 * change any register. Returns false, having done no harm, if they cannot be there together; each takes a multiple of
 * MN_CYCLES slots. Two that are written must not overlap. One that is only read may overlap one that is written, and
 * then keeps the old values. Those that are only read may share a plane. */
bool mn_store_acquire(MnStore *store, MnRequest *requests, int count);
/* Tells the store that the code which writes them has been emitted. */
void mn_store_commit(MnStore *store, const MnRequest *requests, int count);

/* Whether a cell of one, halo included, may share a byte with one of the other. It is exact for interleaved views. */
bool mn_requests_overlap(const MnRequest *a, const MnRequest *b);

/* Cells that stand for no address, with any contents at first. */
MnPlane *mn_scratch_new(MnStore *store, int slot_count);
void mn_scratch_free(MnStore *store, MnPlane *scratch);

/* Gathers some slots of the first `pe_count` PEs into `cells`, as [slot][pe]. */
void mn_scratch_fetch(MnStore *store, MnPlane *scratch, int first_slot, int slot_count, int pe_count, MnCell *cells);
/* Reduces MN_CYCLES slots of all PEs, through the tree where the machine has the operator. */
MnCell mn_scratch_reduce(MnStore *store, MnPlane *scratch, int first_slot, ReductionOperator operation,
                         IrTypeKind type);

#endif
