#include "runtime/core/profile.h"

#include "runtime/core/context.h"
#include "runtime/core/profile_output.h"
#include "runtime/core/settings.h"
#include "runtime/core/tuning.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool notifies, is_on;
static char *path; /* NULL for a table on standard error. */

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static Profile profile;
static KernelRecord **end_of_kernels = &profile.kernels;
static IntervalMap kernels_by_line;
static bool is_written;
static AcccInt launches_at_fork = -1; /* A child that launches nothing leaves the profile to its parent. */

static _Thread_local KernelRecord *launching_kernel;
static _Thread_local unsigned long downloads;

/* The program may change its folder before it exits. */
static char *absolute_path(const char *name) {
    char *folder = name[0] == '/' ? NULL : getcwd(NULL, 0), *joined;
    if (!folder || asprintf(&joined, "%s/%s", folder, name) < 0)
        joined = copy_text(name);
    free(folder);
    return joined;
}

void profile_start(void) {
    notifies = setting_is_on("ACCC_NOTIFY");
    is_on = setting_is_on("ACCC_PROFILE");
    const char *name = getenv("ACCC_PROFILE");
    if (is_on && name && strcmp(name, "1") != 0)
        path = absolute_path(name);
}

void profile_set_rank(int rank) {
    char *own_path;
    if (!path || rank == 0 || asprintf(&own_path, "%s.%d", path, rank) < 0)
        return;
    free(path);
    path = own_path;
}

bool profile_is_on(void) {
    return is_on;
}

static KernelRecord *record_for(const Target *target, const AcccKernel *kernel) {
    Interval *found = interval_starting_at(&kernels_by_line, kernel->line);
    KernelRecord *first = found ? CONTAINER_OF(found, KernelRecord, line) : NULL;
    for (KernelRecord *record = first; record; record = record->next_on_line)
        if (record->target == target && strcmp(record->name, kernel->name) == 0 &&
            strcmp(record->file, kernel->file) == 0)
            return record;
    KernelRecord *record = allocate_zeroed(1, sizeof *record);
    *record = (KernelRecord){
        .next_on_line = first, .target = target, .file = copy_text(kernel->file), .name = copy_text(kernel->name)};
    if (first)
        interval_remove(&kernels_by_line, &first->line);
    interval_insert(&kernels_by_line, &record->line, kernel->line, kernel->line);
    *end_of_kernels = record;
    end_of_kernels = &record->next;
    return record;
}

KernelRecord *report_launch(const Context *context, const DeviceLaunch *launch) {
    tuning_note_launch(context);
    if (notifies)
        fprintf(stderr, "%s:%d: launch on %s device %d: gangs=%lld workers=%d vector_length=%d\n", launch->kernel->file,
                launch->kernel->line, context->target->name, context->number, launch->gangs, launch->workers,
                launch->vector_length);
    if (!is_on)
        return NULL;
    pthread_mutex_lock(&lock);
    KernelRecord *record = record_for(context->target, launch->kernel);
    record->launches++;
    record->gangs = launch->gangs;
    record->workers = launch->workers;
    record->vector_length = launch->vector_length;
    profile.launches++;
    profile.context = context;
    pthread_mutex_unlock(&lock);
    return record;
}

void report_local_run(const DeviceLaunch *launch) {
    if (notifies && !launch->kernel->is_helper)
        fprintf(stderr, "%s:%d: run on the calling thread\n", launch->kernel->file, launch->kernel->line);
}

void report_transfer(const Context *context, bool is_to_device, const char *name, size_t size) {
    char place[PLACE_TEXT_SIZE];
    downloads += !is_to_device;
    if (notifies)
        fprintf(stderr, "%s: %s %s device %d: '%s', %zu bytes\n", place_text(current_place(), place),
                is_to_device ? "upload to" : "download from", context->target->name, context->number, name, size);
    if (!is_on)
        return;
    pthread_mutex_lock(&lock);
    *(is_to_device ? &profile.bytes_to_device : &profile.bytes_to_host) += (AcccInt)size;
    pthread_mutex_unlock(&lock);
}

unsigned long reported_downloads(void) {
    return downloads;
}

void profile_add_seconds(KernelRecord *kernel, double seconds) {
    pthread_mutex_lock(&lock);
    profile.seconds += seconds;
    if (kernel)
        kernel->seconds += seconds;
    pthread_mutex_unlock(&lock);
}

void profile_set_launching_kernel(KernelRecord *kernel) {
    launching_kernel = kernel;
}

void profile_add_cost(const ModelCost *cost) {
    if (!is_on)
        return;
    profile_add_seconds(launching_kernel, cost->seconds);
    pthread_mutex_lock(&lock);
    model_sum_add(&profile.model, cost);
    if (launching_kernel)
        model_sum_add(&launching_kernel->model, cost);
    tuning_check_modelled_time(profile.seconds);
    pthread_mutex_unlock(&lock);
}

void profile_note_device(const Context *context) {
    pthread_mutex_lock(&lock);
    if (!profile.context)
        profile.context = context;
    pthread_mutex_unlock(&lock);
}

void profile_name_device(const Context *context) {
    pthread_mutex_lock(&lock);
    profile.context = context;
    pthread_mutex_unlock(&lock);
}

bool profile_lacks_device(void) {
    pthread_mutex_lock(&lock);
    bool lacks_device = is_on && !is_written && !profile.context;
    pthread_mutex_unlock(&lock);
    return lacks_device;
}

static void write_file(void) {
    FILE *out = fopen(path, "we");
    if (out)
        print_profile_as_json(out, &profile);
    if (!out || fclose(out) != 0)
        fprintf(stderr, "accc: warning: cannot write the profile to %s: %s\n", path, strerror(errno));
}

void profile_write(void) {
    pthread_mutex_lock(&lock);
    bool is_due = is_on && !is_written && profile.launches != launches_at_fork;
    is_written = true;
    if (is_due && path)
        write_file();
    else if (is_due)
        print_profile_as_table(stderr, &profile);
    pthread_mutex_unlock(&lock);
}

void profile_before_fork(void) {
    pthread_mutex_lock(&lock);
}

void profile_after_fork(bool is_child) {
    if (is_child)
        launches_at_fork = profile.launches;
    pthread_mutex_unlock(&lock);
}
