/* The memory of one simulated device: a range of addresses that holds nothing else, so that a single comparison tells a
 * device pointer from any other. Its records are kept outside that range, where a kernel cannot damage them. Any thread
 * may call these. */
#ifndef ACCC_SIMULATORS_COMMON_MEMORY_H
#define ACCC_SIMULATORS_COMMON_MEMORY_H

#include "simulators/common/error.h"
#include "simulators/include/accc_sim/module.h"

#include <stddef.h>
#include <stdint.h>

enum {
    SIM_ALIGNMENT = 256,
    /* What memory holds before it is written. As an integer or a floating-point number of any width it is huge, and as
     * a pointer invalid. A NaN would slip through the comparisons with which programs check themselves. */
    SIM_FRESH_BYTE = 0x7b
};

typedef struct SimMemory SimMemory;

/* The size of a device's memory: 16 GiB, or half of the host's if that is less. */
size_t sim_memory_capacity(void);

SimMemory *sim_memory_create(SimError *error);
void sim_memory_destroy(SimMemory *memory);

/* Returns NULL when memory is exhausted. `size` is not 0. */
void *sim_memory_allocate(SimMemory *memory, size_t size);
void sim_memory_release(SimMemory *memory, void *address);

/* For an allocation that is divided, at multiples of SIM_ALIGNMENT. A part that comes into use holds fresh bytes. */
void sim_memory_mark_part(SimMemory *memory, void *address, size_t size, bool is_in_use);

/* For every SIM_ALIGNMENT bytes of the range below, how many from their start are in use. It never moves. */
const uint16_t *sim_memory_usage(const SimMemory *memory);

/* Whether all these bytes lie in one allocation. */
bool sim_memory_holds(SimMemory *memory, const void *address, size_t size);

/* Covers all allocations. */
AcccSimRange sim_memory_range(SimMemory *memory);

#endif
