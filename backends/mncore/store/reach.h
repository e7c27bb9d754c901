/* The bytes that a plane or a copy stands for, and whether two such sets meet. */
#ifndef ACCC_BACKENDS_MNCORE_STORE_REACH_H
#define ACCC_BACKENDS_MNCORE_STORE_REACH_H

#include "backends/mncore/store/box.h"
#include "backends/mncore/store/store.h"

/* Pieces of `size` bytes, of which only what lies from `lowest` to before `end` counts. They start at the addresses of
 * a table, or else at `base` plus any multiple of each stride that is below its count. A zeroed one is empty. */
typedef struct MnReach {
    uintptr_t lowest, end;
    int64_t size;
    const struct MnTableSurvey *survey;
    uintptr_t base;
    int rank;
    int64_t strides[MN_MAX_RANK], counts[MN_MAX_RANK];
} MnReach;

MnReach mn_reach_of_bytes(uintptr_t address, int64_t size);
/* Of the view's cells in `box`, whatever its own first and end. */
MnReach mn_reach_of_box(const MnView *view, const MnBox *box, IrTypeKind type);
MnReach mn_reach_of_table(MnTable *addresses, IrTypeKind type);

/* It may be wrongly true for tables that interleave closely, and for strides that share no structure. */
bool mn_reaches_meet(const MnReach *a, const MnReach *b);

#endif
