/* Where an address of device code leads, and where the model takes it to be. The model's addresses do not depend on
 * where the host put anything: the module's variables come first, and then the device's memory. */
#ifndef ACCC_SIMULATORS_PEZY_ADDRESS_MAP_H
#define ACCC_SIMULATORS_PEZY_ADDRESS_MAP_H

#include "simulators/pezy/pezy.h"

#define NOT_IN_MODEL UINT64_MAX

typedef struct AddressMap {
    SimProcessor *processor;
    const PezyLaunch *launch;
    AcccSimRange memory;
    const uint16_t *usage; /* Of the memory. */
    uint64_t memory_in_model, end_in_model;
    char *local_memory;
    AcccSimRange free_local; /* What the stacks leave of it, at small addresses. */
} AddressMap;

void address_map_begin(AddressMap *map, SimProcessor *processor, const PezyLaunch *launch, char *local_memory);

/* The running thread calls these. */

/* Where the host keeps a byte of the PE's free local memory, or NULL if the address is not one. */
static inline void *address_map_local(const AddressMap *map, AcccSimAddress address) {
    size_t pe = (unsigned)map->processor->team.thread / PEZY_PE_THREADS;
    return address - map->free_local.start < map->free_local.size ? map->local_memory + pe * PEZY_LOCAL_MEMORY + address
                                                                  : NULL;
}

/* The model's address of bytes that lie in a buffer and in one line of the L1, or else NOT_IN_MODEL. */
static inline uint64_t address_map_in_buffer(const AddressMap *map, AcccSimAddress address, size_t size) {
    AcccSimAddress offset = address - map->memory.start;
    bool is_in_use = offset < map->memory.size && offset % SIM_ALIGNMENT + size <= map->usage[offset / SIM_ALIGNMENT];
    return is_in_use ? map->memory_in_model + offset : NOT_IN_MODEL;
}

/* Returns where the host keeps the bytes, or ends the launch if the access is not allowed. */
void *address_map_locate(const AddressMap *map, AcccSimAddress address, size_t size, unsigned alignment, bool is_write,
                         const AcccSimSite *site);

/* The model's address of an access that the last function allows, or NOT_IN_MODEL if it does not go through the caches.
 * It ends the launch if the bytes lie in the device's memory, but in no buffer. */
uint64_t address_map_in_model(const AddressMap *map, AcccSimAddress address, size_t size, bool is_write,
                              const AcccSimSite *site);

#endif
