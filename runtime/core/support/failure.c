#include "runtime/core/support/failure.h"

#include "runtime/core/profile/profile.h"

#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static _Thread_local Place place;
static _Thread_local const RegionTrail *suspects;
static _Thread_local bool thread_is_failing;

const char *place_text(Place where, char text[PLACE_TEXT_SIZE]) {
    if (where.line)
        snprintf(text, PLACE_TEXT_SIZE, "%s:%d", where.file, where.line);
    else
        snprintf(text, PLACE_TEXT_SIZE, "%s", where.file ? where.file : "accc");
    return text;
}

void set_current_place(Place where) {
    place = where;
}

Place current_place(void) {
    return place;
}

static bool is_same_place(Place a, Place b) {
    return a.line == b.line && a.file == b.file;
}

void trail_add(RegionTrail *trail, Place region) {
    int old = trail->count - 1;
    while (old >= 0 && !is_same_place(trail->places[old], region))
        old--;
    if (old < 0 && trail->count < (int)(sizeof trail->places / sizeof *trail->places))
        old = trail->count++;
    for (int i = old < 0 ? 0 : old; i + 1 < trail->count; i++)
        trail->places[i] = trail->places[i + 1];
    trail->places[trail->count - 1] = region;
}

Place trail_last(const RegionTrail *trail) {
    return trail->places[trail->count - 1];
}

const RegionTrail *set_suspects(const RegionTrail *regions) {
    const RegionTrail *before = suspects;
    suspects = regions;
    return before;
}

bool is_failing(void) {
    return thread_is_failing;
}

static void print_diagnostic(const char *severity, const char *format, va_list arguments) {
    char text[PLACE_TEXT_SIZE];
    flockfile(stderr);
    fprintf(stderr, "%s: %s: ", place_text(place, text), severity);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    funlockfile(stderr);
}

void warn(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_diagnostic("warning", format, arguments);
    va_end(arguments);
}

/* Returns to the first failure alone. Any other comes from an exit handler or from another thread, and must not run
 * the exit handlers a second time. */
static void save_output_once(void) {
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static bool has_failed;
    if (thread_is_failing)
        _exit(EXIT_FAILURE);
    thread_is_failing = true;
    pthread_mutex_lock(&lock);
    if (has_failed)
        _exit(EXIT_FAILURE);
    has_failed = true;
    profile_write();
    fflush(stdout);
    pthread_mutex_unlock(&lock);
}

void fail(const char *format, ...) {
    fflush(stdout);
    va_list arguments;
    va_start(arguments, format);
    print_diagnostic("error", format, arguments);
    va_end(arguments);
    save_output_once();
    exit(EXIT_FAILURE);
}

void fail_on_device(const char *format, ...) {
    fflush(stdout);
    va_list arguments;
    va_start(arguments, format);
    print_diagnostic("error", format, arguments);
    va_end(arguments);
    for (int i = suspects ? suspects->count - 1 : -1; i >= 0; i--)
        if (!is_same_place(suspects->places[i], place))
            fprintf(stderr, "%s:%d: note: this region had not been waited for, and may be the cause\n",
                    suspects->places[i].file, suspects->places[i].line);
    save_output_once();
    exit(EXIT_FAILURE);
}

void fail_assertion(const char *text) {
    fflush(stdout);
    size_t length = strlen(text);
    fprintf(stderr, "%s%s", text, length && text[length - 1] == '\n' ? "" : "\n");
    save_output_once();
    abort();
}

static void *checked(void *memory) {
    if (!memory)
        fail("out of host memory");
    return memory;
}

void *allocate_aligned(size_t alignment, size_t size) {
    void *memory;
    return checked(posix_memalign(&memory, alignment, size ? size : 1) == 0 ? memory : NULL);
}

void *allocate_zeroed(size_t count, size_t size) {
    return checked(calloc(count ? count : 1, size));
}

void *reallocate(void *memory, size_t count, size_t size) {
    return checked(reallocarray(memory, count ? count : 1, size));
}

char *copy_text(const char *text) {
    return checked(strdup(text));
}
