#include "runtime/devices/checked/host_accesses.h"

#include "runtime/devices/checked/checks/coherence.h"
#include "runtime/devices/checked/state/lock.h"
#include "runtime/devices/checked/state/watch.h"

#include <errno.h>

typedef Copy *CopyFinder(uintptr_t start, uintptr_t end);

static uintptr_t start_within(const Copy *copy, uintptr_t start) {
    return start > copy->host.start ? start : copy->host.start;
}

static uintptr_t end_within(const Copy *copy, uintptr_t end) {
    return end < copy->host.end ? end : copy->host.end;
}

static void write_to(CopyFinder *find, uintptr_t start, uintptr_t end, Site *site, const Copy *except) {
    for (Copy *copy; (copy = find(start, end));) {
        uintptr_t next = end_within(copy, end);
        if (copy != except)
            coherence_host_writes(copy, start_within(copy, start), next, site);
        start = next;
    }
}

void host_has_written(uintptr_t start, uintptr_t end, Site *site, const Copy *except) {
    write_to(copy_in, start, end, site, except);
    write_to(lost_copy_in, start, end, site, except);
}

static void read_from(CopyFinder *find, uintptr_t start, uintptr_t end, Site *site, int action) {
    for (Copy *copy; (copy = find(start, end)); start = copy->host.end)
        if (action != ACCC_HOST_PASSES || !copy->is_firstprivate)
            coherence_host_reads(copy, start_within(copy, start), end_within(copy, end), site,
                                 action == ACCC_HOST_COPIES);
}

static void forget(uintptr_t start, uintptr_t end) {
    order_forget_host(start, end);
    for (Copy *copy; (copy = lost_copy_in(start, end));)
        copy_forget(copy);
    for (Copy *copy; (copy = copy_in(start, end)); start = copy->host.end)
        copy->is_orphan = true;
}

static void check_for_device_memory(int action, uintptr_t address, Site *site) {
    const Memory *memory = memory_near(address);
    if (memory && action != ACCC_HOST_FREES && address >= memory->start && address < memory->end &&
        (memory->site || memory->copies))
        report_device_pointer(site, action == ACCC_HOST_WRITES, memory, address);
}

static void check(int action, uintptr_t start, uintptr_t end, Site *site) {
    check_for_device_memory(action, start, site);
    const Step *rival = order_rival_on_host(start, end, action >= ACCC_HOST_WRITES, true);
    if (rival)
        report_missing_wait_on_host(site, action, start, rival, true);
    if (action == ACCC_HOST_FREES) {
        forget(start, end);
    } else if (action == ACCC_HOST_WRITES) {
        host_has_written(start, end, site, NULL);
    } else {
        read_from(copy_in, start, end, site, action);
        read_from(lost_copy_in, start, end, site, action);
    }
}

void accc_check_host(int action, const void *address, unsigned long size, const void *caller) {
    if (checks_are_locked() || size == 0)
        return;
    int error = errno;
    checks_lock();
    check(action, (uintptr_t)address, (uintptr_t)address + size, caller ? site_of_host(caller) : site_of_directive());
    checks_unlock();
    errno = error;
}

void accc_check_return(const void *frame) {
    uintptr_t start = watch_leave_frame((uintptr_t)frame);
    if (!start || checks_are_locked())
        return;
    checks_lock();
    forget(start, (uintptr_t)frame);
    checks_unlock();
}

void accc_check_stray_loop(const char *file, int line, const char *function) {
    int error = errno;
    checks_lock();
    report_stray_loop(site_at((Place){file, line}), function);
    checks_unlock();
    errno = error;
}
