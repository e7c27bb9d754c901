#include "simulators/mncore/assembly/fault.h"

#include <stdarg.h>
#include <stdio.h>

/* A payload can fill a line of any length, so only this much is shown on each side of the fault. */
enum { CONTEXT = 200 };

static char printable(char byte) {
    return byte == '\t' || (byte >= ' ' && byte <= '~') ? byte : '?';
}

void fault_set(Fault *fault, const char *at, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(fault->text, sizeof fault->text, format, arguments);
    va_end(arguments);
    for (char *byte = fault->text; *byte; byte++)
        *byte = printable(*byte);
    fault->at = at;
}

void fault_describe(const Fault *fault, const SourceLine *line, char *text, size_t size) {
    const char *start = fault->at - line->start > CONTEXT ? fault->at - CONTEXT : line->start;
    const char *end = line->end - fault->at > CONTEXT ? fault->at + CONTEXT : line->end;
    char shown[2 * CONTEXT + 1] = "", indent[CONTEXT + 1] = "";
    for (const char *byte = start; byte < end; byte++)
        shown[byte - start] = printable(*byte);
    for (const char *byte = start; byte < fault->at; byte++)
        indent[byte - start] = *byte == '\t' ? '\t' : ' ';
    snprintf(text, size, "%s:%ld:%td: error: %s\n%s\n%s^", line->name, line->number, fault->at - line->start + 1,
             fault->text, shown, indent);
}
