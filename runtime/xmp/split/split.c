#include "runtime/xmp/split/split.h"

#include "runtime/include/accc_cooperation.h"
#include "runtime/include/xmp.h"
#include "runtime/xmp/world/machine.h"

#include <complex.h>
#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

Device device_select(Device device) {
    acc_device_t type = acc_get_device_type();
    Device before = {type, acc_get_device_num(type)};
    acc_set_device_num(device.number, device.type);
    return before;
}

void accc_xmp_gpunodes(Object *nodes, Word devices) {
    if (devices != ACCC_XMP_ANY_EXTENT && (devices < 1 || devices > MOST_DEVICES))
        stop("a node can have from 1 to %d devices, not %lld", MOST_DEVICES, devices);
    nodes->devices_per_node = (int)devices;
}

void accc_xmp_gpudata_auto(Object *template, Word dimension) {
    template->split = new_zeroed(1, sizeof(Split));
    *template->split = (Split){.template = template, .dimension = (int)dimension, .place = directive_place()};
}

void accc_xmp_gpudata(Object *template, Word dimension, const void *shares, Word count, Word size) {
    accc_xmp_gpudata_auto(template, dimension);
    template->split->shares = shares;
    template->split->share_count = count;
    template->split->share_type = (ElementType){ACCC_XMP_REAL, size};
}

void split_free(Split *split) {
    if (!split)
        return;
    free(split->balance);
    free(split);
}

/* Later messages name the gpudata directive, and not the one that has used it. */
static void blame(const Split *split) {
    accc_xmp_at(split->place.file, split->place.line);
}

static Interval own_indices(const Split *split) {
    const Object *template = split->template;
    int node = object_own_node(template);
    if (node == NO_NODE)
        return (Interval){1, 0};
    const Dimension *dimension = &template->dimensions[split->dimension];
    return dimension_owned(dimension, object_part(template, node, split->dimension));
}

static void choose_devices(Split *split) {
    acc_device_t type = acc_get_device_type();
    if (type == acc_device_mncore)
        stop("MN-Core cannot share a loop with the cores");
    split->asked_devices = split->template->nodes->devices_per_node;
    if (split->asked_devices == ACCC_XMP_ANY_EXTENT)
        split->asked_devices = (int)smaller(larger(acc_get_num_devices(type) / machine_rank_count(), 1), MOST_DEVICES);
    int numbers[MOST_DEVICES];
    if (accc_device_has_own_memory())
        split->device_count = accc_choose_devices(split->asked_devices, numbers);
    if (split->device_count > 0 && split->device_count < split->asked_devices)
        WARN_ONCE("gpunodes asks for %d devices, but there %s only %d to take their shares", split->asked_devices,
                  split->device_count == 1 ? "is" : "are", split->device_count);
    for (int i = 0; i < split->device_count; i++)
        split->sides[i] = (Device){type, numbers[i]};
    split->sides[split->device_count] = (Device){acc_device_host, 0};
}

void split_start(Split *split) {
    if (split->is_started)
        return;
    object_require_fixed(split->template);
    choose_devices(split);
    split->is_started = true;
    if (split->shares || split->device_count == 0)
        return;
    split->balance = balance_new(split->device_count + 1, interval_length(own_indices(split)), accc_device_is_gpu());
    if (!split->balance)
        stop("out of memory");
}

static double share_of(const Split *split, int device) {
    double share =
        (double)creall(arithmetic_of(split->share_type)->load(split->shares + device * split->share_type.size));
    if (!(share >= 0 && share <= 1)) {
        blame(split);
        stop("the GPU's share of '%s' is %g, which is outside 0 to 1", split->template->name, share);
    }
    return share;
}

/* A share such as 0.29 of 100 misses by a rounding error. A double may have been given Fortran's default real. */
static Word indices_in(double share, Word total) {
    double exact = share * (double)total;
    return (Word)floor(exact + fmin(exact * FLT_EPSILON, 0.01));
}

static Division divide_by_shares(const Split *split, Word total) {
    if (split->share_count >= 0 && split->share_count < split->asked_devices) {
        blame(split);
        stop("'%s' has %d devices on each node, but only %lld of their shares", split->template->name,
             split->asked_devices, split->share_count);
    }
    Division division = {.side_count = split->device_count + 1};
    double sum = 0;
    Word left = total;
    for (int i = 0; i < split->asked_devices; i++) {
        double share = share_of(split, i);
        Word size = smaller(indices_in(share, total), left);
        division.sizes[i * split->device_count / split->asked_devices] += size;
        left -= size;
        sum += share;
    }
    if (sum > 1 + FLT_EPSILON) {
        blame(split);
        stop("the GPUs' shares of '%s' add up to %g, which is outside 0 to 1", split->template->name, sum);
    }
    division.sizes[split->device_count] += left;
    return division;
}

void split_update(Split *split) {
    Interval own = own_indices(split);
    Division division = {.side_count = 1, .sizes = {interval_length(own)}};
    if (split->shares)
        division = divide_by_shares(split, interval_length(own));
    else if (split->balance)
        division = *balance_division(split->balance);
    Word next = own.lower;
    for (int side = 0; side < division.side_count; side++) {
        split->parts[side] = (Interval){next, next + division.sizes[side] - 1};
        next += division.sizes[side];
    }
}

double xmp_gpu_share(xmp_desc_t template) {
    enter_function(__func__);
    Split *split = ((Object *)template)->split;
    if (!split)
        stop("'%s' is not a template under gpudata", ((Object *)template)->name);
    split_start(split);
    split_update(split);
    Word total = interval_length(own_indices(split));
    return total ? (double)(total - interval_length(split->parts[split->device_count])) / (double)total : 0;
}
