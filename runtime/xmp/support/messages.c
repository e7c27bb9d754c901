#include "runtime/xmp/support/messages.h"

#include "runtime/xmp/support/memory.h"
#include "runtime/xmp/world/world.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Never freed, since the OpenACC runtime keeps the names of places. */
typedef struct FileName {
    struct FileName *next;
    char text[];
} FileName;

static Place place = {.file = "accc"};

static const char *lasting_copy(const char *file) {
    static FileName *names;
    for (const FileName *name = names; name; name = name->next)
        if (strcmp(name->text, file) == 0)
            return name->text;
    size_t size = strlen(file) + 1;
    FileName *name = new_zeroed(1, sizeof *name + size);
    name->next = names;
    names = name;
    return memcpy(name->text, file, size);
}

void accc_xmp_at(const char *file, Word line) {
    if (strcmp(place.file, file) != 0)
        place.file = lasting_copy(file);
    place.line = (int)line;
    world_start();
}

void enter_function(const char *name) {
    accc_xmp_at(name, 0);
}

Place directive_place(void) {
    return place;
}

void trace_since(double begin, const char *name, Word bytes) {
    accc_trace_communication(begin, name, place.file, place.line, bytes);
}

/* In one write, so that the lines of several nodes do not mix. */
static void print_diagnostic(const char *severity, const char *format, va_list arguments) {
    char text[1024];
    vsnprintf(text, sizeof text, format, arguments);
    if (place.line)
        fprintf(stderr, "%s:%d: %s: %s\n", place.file, place.line, severity, text);
    else
        fprintf(stderr, "%s: %s: %s\n", place.file, severity, text);
}

void warn(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_diagnostic("warning", format, arguments);
    va_end(arguments);
}

void stop(const char *format, ...) {
    fflush(stdout);
    if (world_claim_failure()) {
        va_list arguments;
        va_start(arguments, format);
        print_diagnostic("error", format, arguments);
        va_end(arguments);
    }
    exit(EXIT_FAILURE);
}
