/* What mappings and transfers mean for the shadow state. These are the device's operations of the same names. */
#ifndef ACCC_RUNTIME_DEVICES_CHECKED_DATA_MOVEMENT_H
#define ACCC_RUNTIME_DEVICES_CHECKED_DATA_MOVEMENT_H

#include "runtime/core/watcher.h"

void *checked_allocate(void *device, size_t size);
void checked_release(void *device, void *address, size_t size);
void checked_copy_to_host(void *device, void *queue, void *to, const void *from, size_t size);
void checked_copy_on_device(void *device, void *queue, void *to, const void *from, size_t size);
void checked_clear(void *device, void *queue, void *address, size_t size);

void checked_hand_out(void *address);
void checked_map(const Mapping *mapping, const Section *section);
void checked_unmap(const Mapping *mapping);
void checked_transfer(Operation *operation, bool is_download, uintptr_t host, uintptr_t device, size_t size,
                      bool is_users);
bool checked_may_attach(const Mapping *holder, const char *name);

#endif
