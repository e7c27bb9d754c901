#include "runtime/devices/checked/launch.h"

#include "runtime/devices/checked/arguments.h"
#include "runtime/devices/checked/checks/coherence.h"
#include "runtime/devices/checked/checks/conflicts.h"
#include "runtime/devices/checked/checks/privates.h"
#include "runtime/devices/checked/checks/windows.h"
#include "runtime/devices/checked/state/lock.h"

#include <string.h>

typedef struct Launch {
    unsigned number;
    bool is_running, is_async, writes_anywhere, calls_host;
    bool has_gone_astray; /* It has been handed harmless memory, so it may load null pointers. */
    AcccInt gangs;
    uintptr_t stack_top;
    Site *region;
    const Argument *arguments;
    AcccSite **sites; /* Those that it has met. */
    size_t site_count, site_capacity;
} Launch;

static Launch launch;

void checked_begin_region(const Run *run) {
    checks_lock();
    launch.region = site_of_directive();
    launch.arguments = arguments_resolve(run);
    if (strcmp(run->image->target, run->context->target->name) != 0 && is_first_mention("unchecked", launch.region, ""))
        finding_note(launch.region, "this region is not checked, since its file was built without -fsanitize=acc");
    checks_unlock();
}

static void begin_launch(void) {
    launch.number++;
    launch.is_running = true;
    launch.is_async = order_current_async() != ACCC_ASYNC_SYNC;
    launch.writes_anywhere = launch.calls_host = launch.has_gone_astray = false;
    order_begin_step(launch.region);
    conflicts_begin_launch(launch.region);
}

static void end_launch(void) {
    conflicts_end_launch();
    privates_end_launch();
    for (size_t i = 0; i < launch.site_count; i++) {
        launch.sites[i]->window_size = 0;
        launch.sites[i]->last_address = NULL;
    }
    launch.site_count = 0;
    launch.is_running = false;
}

void checked_launch(void *device, void *queue, const DeviceLaunch *given) {
    (void)device, (void)queue;
    checks_lock();
    begin_launch();
    launch.gangs = given->gangs;
    launch.stack_top = (uintptr_t)__builtin_frame_address(0);
    for (AcccInt gang = 0; gang < given->gangs; gang++) {
        accc_check_iteration();
        given->kernel->host_entry(given->parameters, gang, gang + 1);
    }
    end_launch();
    checks_unlock();
}

void accc_check_gang_end(void) {
    privates_end_gang(launch.region);
}

void accc_check_writable(int argument) {
    if (argument != ACCC_NO_ARGUMENT && launch.arguments[argument].memory)
        launch.arguments[argument].memory->writable_in = launch.number;
    else
        launch.writes_anywhere = true;
}

void accc_check_calls_host(void) {
    launch.calls_host = true;
}

static void meet(AcccSite *source, Site *site) {
    site->launch = launch.number;
    if (launch.site_count == launch.site_capacity)
        launch.sites =
            reallocate(launch.sites, launch.site_capacity = 2 * launch.site_capacity + 64, sizeof(AcccSite *));
    launch.sites[launch.site_count++] = source;
}

static uintptr_t distance(uintptr_t first, uintptr_t second) {
    return first > second ? first - second : second - first;
}

/* Of the pointers that the kernel has lately loaded from mapped data, the one whose value is closest to the address. */
static HostPointer likeliest_pointer(uintptr_t address) {
    HostPointer best = {.address = address, .region = launch.region};
    for (size_t i = 0; i < launch.site_count; i++) {
        uintptr_t place = (uintptr_t)launch.sites[i]->last_address;
        const Memory *memory = memory_near(place);
        const Copy *holder = memory ? copy_at_device(memory, place) : NULL;
        uintptr_t value = holder ? read_pointer(place) : 0;
        if (holder && !is_in_device_memory(value) &&
            (!best.holder || distance(value, address) < distance(best.value, address)))
            best = (HostPointer){launch.sites[i]->text, value, address, holder, launch.region};
    }
    return best;
}

/* Returns whether it may go ahead. */
static bool check_outside_device(const Access *access, const Argument *argument) {
    uintptr_t address = access->address;
    if (address < launch.stack_top && address >= (uintptr_t)__builtin_frame_address(0))
        return true;
    if (launch.calls_host && !argument && !copy_in(address, address + 1) && !likeliest_pointer(address).holder)
        return true;
    if (has_reported(access->site, MISTAKE_HOST_POINTER) || (launch.has_gone_astray && address < 1U << ACCC_PAGE_BITS))
        return false;
    report_host_pointer(access, argument
                                    ? (HostPointer){argument->name, argument->address, address, NULL, launch.region}
                                    : likeliest_pointer(address));
    return false;
}

static void check_attachment(const Access *access, const Argument *argument) {
    uintptr_t host = host_address_in(access->memory->copies, access->address);
    report_host_pointer(access, (HostPointer){argument->name, host, host, argument->unattached_in, launch.region});
}

static bool stores_device_pointer(const Access *access) {
    return (access->source->flags & ACCC_SITE_POINTER) && access->value &&
           is_in_device_memory(read_pointer((uintptr_t)access->value));
}

static bool check_in_memory(AcccSite *source, Access *access) {
    Memory *memory = access->memory;
    if (access->address < memory->start || access->address + access->size > memory->end) {
        access->copy = memory->site ? NULL : memory->copies;
        report_out_of_bounds(access);
        return false;
    }
    bool records = launch.is_async || launch.writes_anywhere || memory->writable_in == launch.number;
    bool is_runtimes = !memory->shadow.origins;
    if ((!records || is_runtimes) && !access->writes && window_open(source, memory, access->address, launch.number))
        return true;
    if (is_runtimes)
        return true;
    access->copy = copy_at_device(memory, access->address);
    conflicts_check(&memory->shadow, access, 0, records);
    if (access->reads)
        coherence_device_reads(access);
    if (access->writes)
        coherence_device_writes(access, stores_device_pointer(access));
    return true;
}

static bool check(AcccSite *source, uintptr_t address, size_t size, const void *value) {
    Site *site = site_of_kernel(source);
    if (site->launch != launch.number)
        meet(source, site);
    Access access = {
        site, source, address, size, source->flags & ACCC_SITE_READS, source->flags & ACCC_SITE_WRITES, .value = value};
    const Argument *argument = source->argument == ACCC_NO_ARGUMENT ? NULL : &launch.arguments[source->argument];
    Private *variable = argument ? NULL : private_at(address);
    if (variable) {
        private_check(variable, &access, launch.calls_host, launch.gangs);
        return true;
    }
    access.memory = argument && argument->memory ? argument->memory : memory_near(address);
    if (!access.memory)
        return check_outside_device(&access, argument);
    if (argument && argument->unattached_in)
        check_attachment(&access, argument);
    return check_in_memory(source, &access);
}

static void *harmless_memory(size_t size) {
    static void *memory;
    static size_t capacity;
    launch.has_gone_astray = true;
    /* The kernel may still hold the address of the smaller one. */
    if (!memory || size > capacity)
        memory = allocate_aligned(DEVICE_ALIGNMENT, capacity = 2 * size);
    return memset(memory, 0, size);
}

/* A launcher evaluates some of the kernel's expressions beforehand. */
void *accc_check_access(AcccSite *site, void *address, const void *value) {
    if (!launch.is_running || site->size == 0 || check(site, (uintptr_t)address, site->size, value))
        return address;
    return harmless_memory(site->size);
}

void accc_check_range(AcccSite *site, void *address, long size) {
    site_of_kernel(site)->is_reduction = true;
    if (size > 0)
        check(site, (uintptr_t)address, (size_t)size, NULL);
}

void accc_check_repeated_update(AcccSite *update, AcccSite *region, AcccSite *loop) {
    report_repeated_update(site_of_kernel(update), site_of_kernel(region), loop ? site_of_kernel(loop) : NULL);
}
