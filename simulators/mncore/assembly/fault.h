/* What is wrong with a line of assembly. */
#ifndef ACCC_SIMULATORS_MNCORE_ASSEMBLY_FAULT_H
#define ACCC_SIMULATORS_MNCORE_ASSEMBLY_FAULT_H

#include <stdbool.h>
#include <stddef.h>

typedef struct Fault {
    const char *at; /* Points into the line. */
    char text[256];
} Fault;

typedef struct SourceLine {
    const char *name;
    long number;
    const char *start, *end;
} SourceLine;

void fault_set(Fault *fault, const char *at, const char *format, ...) __attribute__((format(printf, 3, 4)));

/* Is false, for the caller to pass on. */
#define FAULT(...) (fault_set(__VA_ARGS__), false)

/* Writes the place, the reason, the line and a caret. */
void fault_describe(const Fault *fault, const SourceLine *line, char *text, size_t size);

#endif
