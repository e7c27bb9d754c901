/* Copies cells between the images and a plane in LM. The caller sees to it that the source is up to date. */
#ifndef ACCC_BACKENDS_MNCORE_STORE_CELLS_H
#define ACCC_BACKENDS_MNCORE_STORE_CELLS_H

#include "backends/mncore/store/plane.h"

/* The address of each slot in one PE's block, or 0 where it stands for none or is outdated. */
void mn_find_block_addresses(MnStore *store, const MnPlane *plane, int pe, uintptr_t *addresses);

void mn_load_blocks(MnStore *store, const MnPlane *plane);
void mn_save_blocks(MnStore *store, const MnPlane *plane);

/* Fills the slab's cells of `surround`, in each block and halo that has them. */
void mn_load_slab(MnStore *store, const MnPlane *plane, const MnSlab *slab, const MnSurround *surround);
void mn_save_slab(MnStore *store, const MnPlane *plane, MnSlab *slab);

#endif
