/* Where an address of device code leads, and where the model takes it to be. The model's addresses do not depend on
 * where the host put anything: the module's variables come first, and then the device's memory. */
#ifndef ACCC_SIMULATORS_PEZY_ADDRESS_MAP_H
#define ACCC_SIMULATORS_PEZY_ADDRESS_MAP_H

#include "simulators/pezy/pezy.h"

/* A buffer or a variable. */
typedef struct Region {
    AcccSimAddress start, size;
    uint64_t in_model;
} Region;

enum { RECENT_REGIONS = 256 };

typedef struct AddressMap {
    SimProcessor *processor;
    const PezyLaunch *launch;
    AcccSimRange memory;
    uint64_t memory_in_model, end_in_model;
    char *local_memory;
    AcccSimRange free_local; /* What the stacks leave of it, at small addresses. */
    Region recent[RECENT_REGIONS];
} AddressMap;

void address_map_begin(AddressMap *map, SimProcessor *processor, const PezyLaunch *launch, char *local_memory);

/* The running thread calls these. */

/* Where the host keeps a byte of the PE's free local memory, or NULL if the address is not one. */
static inline void *address_map_local(const AddressMap *map, AcccSimAddress address) {
    size_t pe = (unsigned)map->processor->team.thread / PEZY_PE_THREADS;
    return address - map->free_local.start < map->free_local.size ? map->local_memory + pe * PEZY_LOCAL_MEMORY + address
                                                                  : NULL;
}

/* Where to keep the region of an access. A site nearly always stays within one. */
static inline Region *address_map_recent(AddressMap *map, AcccSimAddress address, const AcccSimSite *site) {
    enum { NEIGHBOURHOOD = 1 << 14 };
    return &map->recent[((AcccSimAddress)site / sizeof *site ^ address / NEIGHBOURHOOD) % RECENT_REGIONS];
}

static inline bool region_holds(const Region *region, AcccSimAddress address, size_t size) {
    return address - region->start < region->size && size <= region->size - (address - region->start);
}

/* Returns where the host keeps the bytes, or ends the launch if the access is not allowed. */
void *address_map_locate(const AddressMap *map, AcccSimAddress address, size_t size, unsigned alignment, bool is_write,
                         const AcccSimSite *site);

/* For an access that the last function allows. The size is 0 if it does not go through the caches. It ends the launch
 * if the bytes lie in the device's memory, but in no buffer. */
Region address_map_region(const AddressMap *map, AcccSimAddress address, size_t size, bool is_write,
                          const AcccSimSite *site);

#endif
