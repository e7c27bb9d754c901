#include "runtime/core/context.h"
#include "runtime/core/targets.h"
#include "runtime/include/accc_inventory.h"

#include <stdio.h>

enum { LINE_SIZE = 1024, MIB_BITS = 20 };

static const char *kind_of(const DeviceList *list, const DeviceInfo *info) {
    return list->driver->is_simulator ? "simulator" : info->is_gpu ? "GPU" : "processor";
}

bool accc_describe_devices(const char *target_name, void (*add_line)(void *text, const char *line), void *text) {
    const Target *target = target_named(target_name);
    const DeviceList *list = target_devices(target);
    char line[LINE_SIZE];
    for (int i = 0; i < list->count; i++) {
        const DeviceInfo *info = &list->contexts[i].info;
        snprintf(line, sizeof line, "device %d: %s (%s, %zu MiB)", i, info->name, kind_of(list, info),
                 info->memory >> MIB_BITS);
        add_line(text, line);
    }
    if (list->count > 0 && (!target->hardware || list->driver == target->hardware))
        return true;
    snprintf(line, sizeof line, "no %sdevice: %s", list->count > 0 ? "real " : "", list->no_hardware_reason);
    add_line(text, line);
    return false;
}
