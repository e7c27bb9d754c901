/* Broadcasts to all PEs what some of them have written, without the host: up to a PDM, and down again. That is how an
 * all-pairs loop or a sparse product reads its vector. */
#ifndef ACCC_BACKENDS_MNCORE_STORE_RELAY_H
#define ACCC_BACKENDS_MNCORE_STORE_RELAY_H

#include "backends/mncore/store/plane.h"

typedef struct MnRelay MnRelay;

/* The relays that wait in the PDM together. It starts zeroed, and they end when its arena is freed. */
typedef struct MnRelays {
    Arena arena;
    int pdm_used;
} MnRelays;

/* Brings the cells for a plane with no contents to the PDM, which may move any plane out of LM. Returns NULL, having
 * done nothing, unless the plane is the same in all PEs and one small dirty plane has all its cells. */
MnRelay *mn_relay_begin(MnStore *store, MnRelays *relays, MnPlane *target);

/* Once the target is in LM. */
void mn_relay_finish(MnStore *store, const MnRelay *relay);

#endif
