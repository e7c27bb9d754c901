#include "runtime/core/profile/profile.h"

#include "runtime/core/context.h"
#include "runtime/core/profile/output_file.h"
#include "runtime/core/profile/profile_output.h"
#include "runtime/core/profile/timeline_file.h"
#include "runtime/core/profile/tuning.h"
#include "runtime/core/support/clock.h"
#include "runtime/core/support/settings.h"
#include "runtime/include/accc_trace_abi.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool notifies, is_on, prints_table;
static char *profile_path, *trace_path; /* Or NULL. */

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static Profile profile;
static Timeline timeline;
static bool is_written;
static AcccInt launches_at_fork = -1; /* A child that launches nothing leaves the profile to its parent. */

static _Thread_local Activity current_activity;
static _Thread_local unsigned long downloads;

/* The program may change its folder before it exits. */
static char *absolute_path(const char *name) {
    char *folder = name[0] == '/' ? NULL : getcwd(NULL, 0), *joined;
    if (!folder || asprintf(&joined, "%s/%s", folder, name) < 0)
        joined = copy_text(name);
    free(folder);
    return joined;
}

/* The file that a variable names: NULL if it is off, and `for_one` if it is 1. */
static char *path_in(const char *variable, const char *for_one) {
    const char *name = setting_is_on(variable) ? getenv(variable) : NULL;
    name = name && strcmp(name, "1") == 0 ? for_one : name;
    return name ? absolute_path(name) : NULL;
}

void profile_start(void) {
    notifies = setting_is_on("ACCC_NOTIFY");
    profile_path = path_in("ACCC_PROFILE", NULL);
    prints_table = !profile_path && setting_is_on("ACCC_PROFILE");
    trace_path = path_in("ACCC_TRACE", "accc-trace.json");
    is_on = profile_path || prints_table || trace_path;
    profile.rank = process_rank();
    timeline.origin = profile_clock();
}

void profile_set_rank(int rank) {
    if (rank != profile.rank.number)
        profile.rank = (Rank){rank, 1, ""};
}

bool profile_is_on(void) {
    return is_on;
}

double profile_clock(void) {
    return is_on ? wall_seconds() : 0;
}

static Moment now(void) {
    return (Moment){wall_seconds(), profile.seconds};
}

/* The lock is held. Without a context, it is the calling thread's activity. */
static Activity begin(Record *record, const Context *context, int async) {
    record->count++;
    return (Activity){record, trace_path ? timeline_add(&timeline, record, context, async, now()) : NULL};
}

static AcccInt threads_in(LaunchShape shape) {
    return shape.gangs * shape.workers * shape.vector_length;
}

static int sequential_line_of(const AcccImage *image, int kernel) {
    const AcccBlob *lines = image ? image_find_blob(image, "sequential-loops") : NULL;
    return lines ? ((const int32_t *)lines->bytes)[kernel] : 0;
}

Activity report_launch(const Context *context, int async, const AcccImage *image, const DeviceLaunch *launch) {
    const AcccKernel *kernel = launch->kernel;
    tuning_note_device(context);
    if (notifies)
        fprintf(stderr, "%s:%d: launch on %s device %d: gangs=%lld workers=%d vector_length=%d\n", kernel->file,
                kernel->line, context->target->name, context->number, launch->gangs, launch->workers,
                launch->vector_length);
    if (!is_on)
        return (Activity){0};
    pthread_mutex_lock(&lock);
    Record *record =
        records_find(&profile.records, RECORD_KERNEL, context, (Place){kernel->file, kernel->line}, kernel->name);
    record->shape = (LaunchShape){launch->gangs, launch->workers, launch->vector_length};
    if (threads_in(record->shape) > threads_in(record->widest_shape))
        record->widest_shape = record->shape;
    if (record->count == 0)
        record->sequential_line = sequential_line_of(image, launch->kernel_index);
    Activity activity = begin(record, context, async);
    if (activity.span)
        activity.span->shape = record->shape;
    profile.launches++;
    profile.context = context;
    pthread_mutex_unlock(&lock);
    return activity;
}

void report_local_run(const DeviceLaunch *launch, bool is_threaded) {
    if (notifies && !launch->kernel->is_helper)
        fprintf(stderr, "%s:%d: run on %s\n", launch->kernel->file, launch->kernel->line,
                is_threaded ? "the host's threads" : "the calling thread");
}

Activity report_transfer(const Context *context, int async, const Transfer *transfer) {
    char place[PLACE_TEXT_SIZE];
    bool is_to_device = transfer->direction == TO_DEVICE;
    downloads += !is_to_device;
    if (notifies)
        fprintf(stderr, "%s: %s %s device %d: '%s', %zu bytes\n", place_text(current_place(), place),
                is_to_device ? "upload to" : "download from", context->target->name, context->number, transfer->name,
                transfer->size);
    if (!is_on)
        return (Activity){0};
    pthread_mutex_lock(&lock);
    *(is_to_device ? &profile.bytes_to_device : &profile.bytes_to_host) += (AcccInt)transfer->size;
    Record *record = records_find(&profile.records, RECORD_TRANSFER, context, current_place(), transfer->name);
    if (record->count == 0)
        record->first_address = transfer->host;
    record->cause = transfer->cause;
    record->passes[transfer->direction] += transfer->host && transfer->host == record->first_address;
    record->pieces += (AcccInt)transfer->pieces;
    record->bytes += (AcccInt)transfer->size;
    Activity activity = begin(record, context, async);
    if (activity.span) {
        activity.span->bytes = (AcccInt)transfer->size;
        activity.span->direction = transfer->direction;
    }
    pthread_mutex_unlock(&lock);
    return activity;
}

unsigned long reported_downloads(void) {
    return downloads;
}

Activity report_upkeep(const Context *context, int async, const char *what) {
    if (!is_on)
        return (Activity){0};
    pthread_mutex_lock(&lock);
    Activity activity =
        begin(records_find(&profile.records, RECORD_UPKEEP, context, current_place(), what), context, async);
    pthread_mutex_unlock(&lock);
    return activity;
}

/* The lock is held. The thread's time is not the device's, and so is in no total. */
static Span *add_thread_time(Record *record, double start) {
    Moment end = now();
    Activity activity = begin(record, NULL, 0);
    record_add_seconds(record, end.wall - start);
    if (activity.span)
        span_cover(activity.span, (Moment){start, end.modelled}, end);
    return activity.span;
}

void report_wait(const Context *context, int async, int awaited_queue, double start) {
    if (!is_on)
        return;
    pthread_mutex_lock(&lock);
    Record *record = records_find(&profile.records, RECORD_WAIT, context, current_place(), "wait");
    Span *span = NULL;
    if (async == ACCC_ASYNC_SYNC)
        span = add_thread_time(record, start);
    else if (trace_path)
        span = timeline_add(&timeline, record, context, async, now());
    if (span)
        span->awaited_queue = awaited_queue;
    pthread_mutex_unlock(&lock);
}

void report_implied_wait(const Context *context, double start) {
    if (!is_on)
        return;
    pthread_mutex_lock(&lock);
    add_thread_time(records_find(&profile.records, RECORD_IMPLIED_WAIT, context, current_place(), "implied wait"),
                    start);
    pthread_mutex_unlock(&lock);
}

double accc_trace_begin(void) {
    return profile_clock();
}

void accc_trace_communication(double begin, const char *name, const char *file, int line, long long bytes) {
    if (!is_on)
        return;
    pthread_mutex_lock(&lock);
    Record *record =
        records_find(&profile.records, RECORD_COMMUNICATION, NULL, file ? (Place){file, line} : (Place){name, 0}, name);
    record->bytes += bytes;
    Span *span = add_thread_time(record, begin);
    if (span)
        span->bytes = bytes;
    pthread_mutex_unlock(&lock);
}

void profile_add_seconds(Activity activity, double start, double seconds) {
    pthread_mutex_lock(&lock);
    if (activity.span)
        span_cover(activity.span, (Moment){start, profile.seconds},
                   (Moment){start + seconds, profile.seconds + seconds});
    profile.seconds += seconds;
    if (activity.record)
        record_add_seconds(activity.record, seconds);
    pthread_mutex_unlock(&lock);
}

void profile_set_activity(Activity activity) {
    current_activity = activity;
}

void profile_add_cost(const ModelCost *cost) {
    if (!is_on)
        return;
    profile_add_seconds(current_activity, wall_seconds(), cost->seconds);
    pthread_mutex_lock(&lock);
    model_sum_add(&profile.model, cost);
    if (current_activity.record)
        model_sum_add(&current_activity.record->model, cost);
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

static void write_profile(void) {
    int rank = profile.rank.number;
    char *path = rank ? numbered_path(profile_path, "", rank) : copy_text(profile_path);
    OutputFile file;
    if (output_file_open(&file, path))
        print_profile_as_json(file.out, &profile);
    if (!file.out || !output_file_close(&file))
        fprintf(stderr, "accc: warning: cannot write the profile to %s: %s\n", path, strerror(errno));
    free(path);
}

/* In one piece, so that the tables of several ranks do not mingle. */
static void print_table(void) {
    char *text = NULL;
    size_t length = 0;
    FILE *out = open_memstream(&text, &length);
    print_profile_as_table(out ? out : stderr, &profile);
    if (out && fclose(out) == 0)
        fwrite(text, 1, length, stderr);
    free(text);
}

static void write_trace(void) {
    bool is_child = launches_at_fork >= 0;
    char *path = is_child ? numbered_path(trace_path, "pid", getpid()) : copy_text(trace_path);
    if (!write_timeline(path, &timeline, profile.rank))
        fprintf(stderr, "accc: warning: cannot write the trace to %s: %s\n", path, strerror(errno));
    else if (timeline.span_count > MOST_SPANS)
        fprintf(stderr, "accc: warning: %s has only the first %d of %lld events\n", path, MOST_SPANS,
                timeline.span_count);
    free(path);
}

void profile_write(void) {
    pthread_mutex_lock(&lock);
    bool is_due = !is_written && profile.launches != launches_at_fork;
    is_written = true;
    if (is_due && profile_path)
        write_profile();
    if (is_due && prints_table)
        print_table();
    if (is_due && trace_path)
        write_trace();
    pthread_mutex_unlock(&lock);
}

void profile_before_fork(void) {
    pthread_mutex_lock(&lock);
}

void profile_after_fork(bool is_child) {
    if (is_child) {
        launches_at_fork = profile.launches;
        timeline_restart(&timeline);
    }
    pthread_mutex_unlock(&lock);
}
