#include "runtime/core/selection.h"

#include "runtime/core/context.h"
#include "runtime/core/support/settings.h"
#include "runtime/core/units.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <strings.h>

static _Atomic(const Target *) chosen_default;
static atomic_int place_on_machine;

static _Thread_local struct {
    const Target *target;
    Context *contexts[TARGET_COUNT];
} choice;

static bool is_usable(const Target *target) {
    return target && units_support(target) && target_devices(target)->count > 0;
}

static bool has_hardware(const Target *target) {
    return target->hardware && target_devices(target)->driver == target->hardware && is_usable(target);
}

static bool has_gpu(const Target *target) {
    if (target->hardware && target->hardware->may_have_gpu && !target->hardware->may_have_gpu())
        return false;
    return has_hardware(target) && target_devices(target)->contexts[0].info.is_gpu;
}

static const Target *first_that(bool (*qualifies)(const Target *), const TargetList *list, const Target *except) {
    for (int i = 0; i < list->count; i++)
        if (list->targets[i] != except && qualifies(list->targets[i]))
            return list->targets[i];
    return NULL;
}

static const Target *best_target(const Target *except) {
    TargetList shared = units_shared_targets();
    const Target *target = first_that(has_gpu, &shared, except);
    if (!target)
        target = first_that(has_hardware, &shared, except);
    return target ? target : first_that(is_usable, &shared, except);
}

static const Target *find_default_target(void) {
    char name[SETTING_SIZE];
    if (units_are_checked() || !setting_text("ACC_DEVICE_TYPE", name) || strcasecmp(name, "default") == 0)
        return best_target(NULL);
    if (strcasecmp(name, "not_host") == 0)
        return best_target(&targets[TARGET_HOST]);
    return is_usable(target_named(name)) ? target_named(name) : NULL;
}

static const Target *default_target_if_any(void) {
    if (!chosen_default)
        chosen_default = find_default_target();
    return chosen_default;
}

void forget_default_target(void) {
    chosen_default = NULL;
}

static void describe_devices(FILE *out, const Target *target) {
    const DeviceList *list = target_devices(target);
    if (list->count == 0)
        fprintf(out, "\n  no %s device: %s", target->name, list->no_hardware_reason);
    for (int i = 0; i < list->count; i++)
        fprintf(out, "\n  available: %s device %d, %s%s", target->name, i, list->contexts[i].info.name,
                list->driver->is_simulator ? " (simulated)" : "");
}

/* Lines to end an error with. */
static const char *available_devices(void) {
    static _Thread_local char *text;
    size_t size;
    FILE *out = open_memstream(&text, &size);
    if (!out)
        return "";
    units_describe_targets(out);
    for (const Target *target = targets; target < targets + TARGET_COUNT; target++)
        if (units_support(target))
            describe_devices(out, target);
    fclose(out);
    return text;
}

void fail_unavailable(const char *type_name) {
    fail("no device of type '%s' is available to this program%s", type_name, available_devices());
}

static const Target *default_target(void) {
    const Target *target = default_target_if_any();
    if (target)
        return target;
    char name[SETTING_SIZE];
    if (setting_text("ACC_DEVICE_TYPE", name))
        fail("ACC_DEVICE_TYPE is '%s', but no such device is available to this program%s", name, available_devices());
    if (units_shared_targets().count == 0)
        fail("the files of this program have no target in common%s", available_devices());
    fail("no target of this program has a device here; ACC_DEVICE_TYPE=host runs it on the host%s",
         available_devices());
}

const Target *current_target(void) {
    return choice.target ? choice.target : default_target();
}

Context *numbered_context(const Target *target, int number) {
    const DeviceList *list = target_devices(target);
    if (number < 0 || number >= list->count)
        fail("there is no %s device %d%s", target->name, number, available_devices());
    return &list->contexts[number];
}

void select_place_on_machine(int place) {
    place_on_machine = place;
}

/* OpenCL lists processors after the GPUs, and they do not take turns with them. */
static int peer_count(const Target *target) {
    const DeviceList *list = target_devices(target);
    int count = 1;
    while (count < list->count && list->contexts[count].info.is_gpu == list->contexts[0].info.is_gpu)
        count++;
    return count;
}

/* ACC_DEVICE_NUM counts among the devices of the default type alone. */
static int first_own_number(const Target *target, int devices_per_process) {
    int number = place_on_machine ? place_on_machine * devices_per_process % peer_count(target) : 0;
    return target == default_target_if_any() ? setting_number("ACC_DEVICE_NUM", 0, number) : number;
}

static int default_number(const Target *target) {
    return first_own_number(target, 1);
}

int choose_numbers(const Target *target, int wanted, int *numbers) {
    int peers = peer_count(target), count = wanted < peers ? wanted : peers;
    numbers[0] = wanted == 1 ? current_number(target) : first_own_number(target, count);
    for (int i = 1; i < count; i++)
        numbers[i] = (numbers[0] + i) % peers;
    return count;
}

int current_number(const Target *target) {
    const Context *context = choice.contexts[target - targets];
    return context ? context->number : default_number(target);
}

Context *current_context(void) {
    const Target *target = current_target();
    Context **context = &choice.contexts[target - targets];
    if (!*context)
        *context = numbered_context(target, default_number(target));
    return *context;
}

Context *current_context_if_any(void) {
    const Target *target = choice.target ? choice.target : default_target_if_any();
    if (!target)
        return NULL;
    Context *context = choice.contexts[target - targets];
    return context ? context : &target_devices(target)->contexts[0];
}

bool target_is_offered(const Target *target) {
    return is_usable(target) && (has_hardware(target) || link_names_target(target) || target == choice.target ||
                                 target == default_target_if_any());
}

static bool is_named_and_usable(const Target *target) {
    return link_names_target(target) && is_usable(target);
}

/* A CPU under OpenCL is no more an accelerator than a simulator is, unless it was asked for. */
static const Target *accelerator_target(void) {
    const Target *host = &targets[TARGET_HOST];
    if (current_target() != host)
        return current_target();
    if (default_target_if_any() && default_target_if_any() != host)
        return default_target_if_any();
    TargetList shared = units_shared_targets();
    const Target *gpu = first_that(has_gpu, &shared, host);
    return gpu ? gpu : first_that(is_named_and_usable, &shared, host);
}

const Target *usable_target(acc_device_t type) {
    switch (type) {
    case acc_device_current:
        return current_target();
    case acc_device_default:
        return default_target();
    case acc_device_not_host:
        return accelerator_target();
    default:
        if (units_are_checked() && type != acc_device_host && target_of_type(type))
            return &targets[TARGET_CHECKED];
        return is_usable(target_of_type(type)) ? target_of_type(type) : NULL;
    }
}

const Target *apparent_target(void) {
    const Target *target = current_target();
    return target == &targets[TARGET_CHECKED] && first_linked_device() ? first_linked_device() : target;
}

void select_target(const Target *target) {
    static atomic_flag has_warned = ATOMIC_FLAG_INIT;
    if (units_are_checked() && target == &targets[TARGET_HOST] && !atomic_flag_test_and_set(&has_warned))
        warn("the program has chosen the host, where -fsanitize=acc checks no region");
    choice.target = target;
}

/* Before version 3.2 the standard left a number past the last open, and programs exist that count from 1. Giving their
 * last number the device that they leave out keeps the devices apart. */
void select_number(const Target *target, int number) {
    static atomic_flag has_warned = ATOMIC_FLAG_INIT;
    if (number > 0 && number == target_devices(target)->count) {
        if (!atomic_flag_test_and_set(&has_warned))
            warn("there is no %s device %d, since numbers start at 0; device 0 takes its place%s", target->name, number,
                 available_devices());
        number = 0;
    }
    choice.contexts[target - targets] = number < 0 ? NULL : numbered_context(target, number);
}
