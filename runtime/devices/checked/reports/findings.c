#include "runtime/devices/checked/reports/findings.h"

#include "runtime/core/data/present.h"
#include "runtime/core/support/failure.h"
#include "runtime/core/support/ranks.h"
#include "runtime/devices/checked/state/lock.h"
#include "runtime/devices/checked/state/memory.h"

#include <pthread.h>
#include <search.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define AS_NAME(id, name) name,
static const char *const mistake_names[] = {MISTAKES(AS_NAME)};
#undef AS_NAME

static void *said; /* A tree of tsearch. */
static unsigned long error_count;
/* The one at hand. It is printed in one piece, since several processes may share the stream. */
static char report[32 * ELEMENT_TEXT_SIZE];

static int compare_texts(const void *first, const void *second) {
    return strcmp(first, second);
}

bool is_first_mention(const char *matter, Site *site, const char *variable) {
    char *key;
    if (asprintf(&key, "%s\n%s\n%s", matter, site_place(site), variable) < 0)
        fail("out of host memory");
    char *const *found = tsearch(key, &said, compare_texts);
    if (found && *found == key)
        return true;
    free(key);
    return false;
}

bool finding_is_new(Site *site, Mistake mistake, const char *variable) {
    if (has_reported(site, mistake))
        return false;
    site->reported |= 1U << mistake;
    return is_first_mention(mistake_names[mistake], site, variable);
}

static void add_to_report(const char *format, va_list arguments) {
    size_t length = strlen(report);
    vsnprintf(report + length, sizeof report - length, format, arguments);
}

static FINDING_FORMAT(1) void add_text(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_to_report(format, arguments);
    va_end(arguments);
}

static const char *place_or_program(Site *site) {
    return site ? site_place(site) : "accc";
}

static void add_rank(void) {
    if (process_rank().count > 1)
        add_text(" (on rank %d)", process_rank().number);
}

static void print_report(void) {
    fprintf(stderr, "%s\n", report);
    *report = '\0';
}

void finding_error(Site *site, Mistake mistake, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_text("%s: error: %s: ", place_or_program(site), mistake_names[mistake]);
    add_to_report(format, arguments);
    add_rank();
    va_end(arguments);
    error_count++;
}

void finding_note(Site *site, const char *format, ...) {
    bool stands_alone = !*report;
    va_list arguments;
    va_start(arguments, format);
    add_text("%s%s: note: ", stands_alone ? "" : "\n", place_or_program(site));
    add_to_report(format, arguments);
    va_end(arguments);
    if (stands_alone)
        print_report();
}

void finding_mend(Site *site, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_text("\n%s: note: to mend it, ", place_or_program(site));
    add_to_report(format, arguments);
    va_end(arguments);
    print_report();
}

static void note_data_still_mapped(void) {
    for (Copy *copy = copy_in(0, UINTPTR_MAX); copy; copy = copy_in(copy->host.end, UINTPTR_MAX))
        if (copy->mapping && copy->mapping->dynamic_count && is_first_mention("mapped", copy->site, copy->operand))
            finding_note(copy->site, "'%s' was mapped here, and is still on the device at exit", copy->operand);
}

/* The C library lets a handler call exit again: it then runs the other handlers, and ends with the new status. */
static void conclude(int status, void *unused) {
    (void)unused;
    checks_lock();
    if (!is_failing())
        note_data_still_mapped();
    unsigned long count = error_count;
    if (count) {
        add_text("accc: -fsanitize=acc found %lu mistake%s", count, count == 1 ? "" : "s");
        add_rank();
        print_report();
    }
    checks_unlock();
    if (count && (status & 0xff) == 0)
        exit(EXIT_FAILURE);
}

static void start_child(void) {
    error_count = 0;
}

void findings_start(void) {
    on_exit(conclude, NULL);
    pthread_atfork(NULL, NULL, start_child);
}
