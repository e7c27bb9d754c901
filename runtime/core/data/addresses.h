/* Finds the device address that a region, or host_data, should see for a host address. */
#ifndef ACCC_RUNTIME_CORE_DATA_ADDRESSES_H
#define ACCC_RUNTIME_CORE_DATA_ADDRESSES_H

#include "runtime/core/context.h"

AcccPointer pointer_into_mapping(const Mapping *mapping, const void *host);
AcccPointer pointer_to_block(const Block *block);
bool is_device_address(const Context *context, void *address);
/* For an address that the program says is the device's. */
AcccPointer device_pointer(const Context *context, void *address);

/* `item` is a clause that names `host`, or NULL. Returns false if the data is absent and may not be. */
bool find_device_address(const Context *context, void *host, const AcccItem *item, AcccPointer *found);

/* That of the calling thread. */
bool is_on_stack(uintptr_t address);

/* The item that tells which mapping an argument means, or NULL. A pointer may have changed since its clause. */
const AcccItem *item_of_argument(const AcccArgument *argument);

#endif
