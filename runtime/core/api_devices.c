/* The routines and directives that choose, describe, start and stop devices. */
#include "runtime/core/queues/operation.h"
#include "runtime/core/selection.h"
#include "runtime/core/units.h"

#include <strings.h>

/* What an init, shutdown or set asks for. `target` is NULL if it names no type. */
typedef struct Request {
    const Target *target;
    bool has_number;
    int number;
} Request;

static const char *type_name(acc_device_t type) {
    switch (type) {
    case acc_device_none:
        return "none";
    case acc_device_not_host:
        return "not_host";
    case acc_device_radeon:
        return "radeon";
    default:
        return target_of_type(type) ? target_of_type(type)->name : "unknown";
    }
}

static const Target *required_target(acc_device_t type) {
    const Target *target = usable_target(type);
    if (!target)
        fail_unavailable(type_name(type));
    return target;
}

static const Target *offered_target(acc_device_t type) {
    const Target *target = usable_target(type);
    return target && target_is_offered(target) ? target : NULL;
}

static acc_device_t type_named(const char *name) {
    if (strcasecmp(name, "default") == 0 || strcasecmp(name, "*") == 0)
        return acc_device_default;
    return target_named(name) ? target_named(name)->type : acc_device_none;
}

/* Programs name the GPU that they were written for in init and shutdown as a matter of course. Where the program was
 * built for something else, the standard leaves the effect open. */
static void warn_ignored(const char *type) {
    warn("ignored, because no device of type '%s' is available to this program; it runs on %s", type,
         current_target()->name);
}

static void open_context(Context *context) {
    context_lock(context);
    context_unlock(context);
}

/* Without a number this starts the current device alone: starting every GPU of a node takes memory on each. */
static void init_device(Request request) {
    if (request.target)
        select_target(request.target);
    if (request.has_number)
        select_number(current_target(), numbered_context(current_target(), request.number)->number);
    open_context(current_context());
}

static void shut_down_if_of(Context *context, void *target) {
    if (!target || context->target == target)
        context_shut_down(context);
}

static void shut_down_device(Request request) {
    if (request.has_number)
        context_shut_down(numbered_context(request.target ? request.target : current_target(), request.number));
    else
        for_each_context(shut_down_if_of, (void *)request.target);
}

static void set_number_for_all_types(int number) {
    select_number(current_target(), number);
    TargetList shared = units_shared_targets();
    for (int i = 0; i < shared.count; i++)
        if (number < target_devices(shared.targets[i])->count)
            select_number(shared.targets[i], number);
}

static void set_device(Request request) {
    if (request.target)
        select_target(request.target);
    if (request.has_number && request.target)
        select_number(request.target, request.number);
    else if (request.has_number)
        set_number_for_all_types(request.number);
    /* Libraries such as cuBLAS follow the driver's idea of the thread's device. */
    if (request.has_number && current_context()->driver->make_current)
        open_context(current_context());
}

static void execute_directive(void (*action)(Request), const AcccDirective *directive, const char *type, int has_number,
                              int number) {
    enter_directive(directive);
    const Target *target = type ? offered_target(type_named(type)) : NULL;
    if (type && !target)
        warn_ignored(type);
    else
        action((Request){target, has_number, number});
}

void accc_init(const AcccDirective *directive, const char *device_type, int has_number, int number) {
    execute_directive(init_device, directive, device_type, has_number, number);
}

void accc_shutdown(const AcccDirective *directive, const char *device_type, int has_number, int number) {
    execute_directive(shut_down_device, directive, device_type, has_number, number);
}

void accc_set_device(const AcccDirective *directive, const char *device_type, int has_number, int number) {
    execute_directive(set_device, directive, device_type, has_number, number);
}

int accc_device_type_is(const char *name) {
    set_current_place((Place){0});
    /* Only a layout can differ between MN-Core's generations. */
    bool is_generation = strcasecmp(name, "mn_core") == 0 || strcasecmp(name, "mn_core2") == 0;
    return target_named(is_generation ? "mncore" : name) == apparent_target();
}

static void execute_routine(void (*action)(Request), const char *routine, acc_device_t type, bool has_number,
                            int number) {
    enter_routine(routine);
    const Target *target = offered_target(type);
    if (target)
        action((Request){target, has_number, number});
    else
        warn_ignored(type_name(type));
}

void acc_init(acc_device_t type) {
    execute_routine(init_device, __func__, type, false, 0);
}

void acc_init_device(int number, acc_device_t type) {
    execute_routine(init_device, __func__, type, true, number);
}

void acc_shutdown(acc_device_t type) {
    execute_routine(shut_down_device, __func__, type, false, 0);
}

void acc_shutdown_device(int number, acc_device_t type) {
    execute_routine(shut_down_device, __func__, type, true, number);
}

void acc_set_device_type(acc_device_t type) {
    enter_routine(__func__);
    set_device((Request){.target = required_target(type)});
}

void acc_set_device_num(int number, acc_device_t type) {
    enter_routine(__func__);
    set_device((Request){type == acc_device_none ? NULL : required_target(type), true, number});
}

int acc_get_num_devices(acc_device_t type) {
    enter_routine(__func__);
    const Target *target = offered_target(type);
    return target ? target_devices(target)->count : 0;
}

acc_device_t acc_get_device_type(void) {
    enter_routine(__func__);
    return apparent_target()->type;
}

int acc_get_device_num(acc_device_t type) {
    enter_routine(__func__);
    const Target *target = offered_target(type);
    return target ? current_number(target) : -1;
}

int acc_on_device(acc_device_t type) {
    return type == acc_device_host;
}

static Context *queried_device(int number, acc_device_t type) {
    if (type == acc_device_current)
        return current_context();
    const Target *target = offered_target(type);
    return target && number >= 0 && number < target_devices(target)->count ? numbered_context(target, number) : NULL;
}

static size_t free_memory(Context *context) {
    context_lock(context);
    size_t size = context_free_memory(context);
    context_unlock(context);
    return size;
}

size_t acc_get_property(int number, acc_device_t type, acc_device_property_t property) {
    enter_routine(__func__);
    Context *context = queried_device(number, type);
    switch (context ? property : 0) {
    case acc_property_memory:
        return context->info.memory;
    case acc_property_free_memory:
        return free_memory(context);
    case acc_property_shared_memory_support:
        return context->driver->shares_memory;
    default:
        return 0;
    }
}

const char *acc_get_property_string(int number, acc_device_t type, acc_device_property_t property) {
    enter_routine(__func__);
    const Context *context = queried_device(number, type);
    switch (context ? property : 0) {
    case acc_property_name:
        return context->info.name;
    case acc_property_vendor:
        return context->info.vendor;
    case acc_property_driver:
        return context->info.driver;
    default:
        return NULL;
    }
}
