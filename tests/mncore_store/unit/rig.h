/* A store on a simulated machine, with arrays whose right contents the test keeps for itself. The only "kernel" adds 1
 * to each cell of a block, so the types are integers. */
#ifndef ACCC_TESTS_MNCORE_STORE_RIG_H
#define ACCC_TESTS_MNCORE_STORE_RIG_H

#include "backends/mncore/store/store.h"
#include "check.h"
#include "simulators/mncore/mncore.h"

typedef struct Rig {
    Mncore *machine;
    MnStream *stream;
    MnStore *store;
    int pe_count;
    int64_t lines, pdm_words; /* So far, without those of the checks. */
} Rig;

typedef struct Array {
    const MnAllocation *allocation;
    unsigned char *expected;
} Array;

Rig *rig_open(int generation);
void rig_close(Rig *rig);

/* Sends what is held back first. */
int64_t pdm_words(Rig *rig);

/* From a fixed seed. */
int random_below(int limit);

/* With random bytes. */
Array array_new(Rig *rig, int64_t size);
void array_free(Rig *rig, Array array);
void write_from_host(Rig *rig, Array array, int64_t offset, int64_t size);
void check_on_host(Rig *rig, Array array, int64_t offset, int64_t size);

/* All of a dense array with the layout's extents. */
MnRequest dense_view(Array array, IrTypeKind type, const MnLayout *layout);
MnLayout automatic_layout(const Rig *rig, MnGrid grid);
/* Gives each bit of a PE's number to a random axis, or with odds of 1 in `idle_odds` to none. */
MnLayout random_layout(const Rig *rig, int rank, int longest_side, int idle_odds);

/* For a request that has been acquired: compares each of its cells, halo included, with the array. */
void check_plane(Rig *rig, Array array, const MnRequest *request);
void acquire_and_check(Rig *rig, Array array, MnRequest request);
void increment(Rig *rig, Array array, MnRequest request);

/* Takes both LMs for a moment. */
void evict_all(Rig *rig);

#endif
