/* The devices of this machine in words, for accc --list-devices. Programs do not use it, and it is not installed. */
#ifndef ACCC_INVENTORY_H
#define ACCC_INVENTORY_H

#include <stdbool.h>

/* Adds a line for each device, and one that says why if there is no better. Returns whether the target has the best
 * kind of device that it can have. */
bool accc_describe_devices(const char *target_name, void (*add_line)(void *text, const char *line), void *text);

#endif
