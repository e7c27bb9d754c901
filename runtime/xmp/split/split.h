/* A template under gpudata. Along one dimension, this node's indices go to its devices in turn, and the rest to its
 * cores. Each of those is a side. No other node knows where the cuts are. */
#ifndef ACCC_RUNTIME_XMP_SPLIT_SPLIT_H
#define ACCC_RUNTIME_XMP_SPLIT_SPLIT_H

#include "runtime/include/openacc.h"
#include "runtime/xmp/mapping/object.h"
#include "runtime/xmp/split/balance.h"

/* After the header that it continues. */
#include "runtime/include/accc_xmp_gpu_abi.h"

typedef struct Device {
    acc_device_t type;
    int number;
} Device;

typedef struct Split {
    const Object *template;
    int dimension;
    Place place;
    const char *shares; /* NULL for auto. */
    Word share_count;
    ElementType share_type;

    /* From its first use. Where the program's device is the host, the cores are the only side. */
    bool is_started;
    int asked_devices, device_count;
    Device sides[MOST_SIDES];
    Balance *balance;
    bool has_warned;
    Interval parts[MOST_SIDES];
} Split;

/* Chooses the devices, the first time. */
void split_start(Split *split);
/* Brings `parts` up to date with the shares or the search. */
void split_update(Split *split);
void split_free(Split *split);

/* Makes it current. Returns the one that was. */
Device device_select(Device device);

#endif
