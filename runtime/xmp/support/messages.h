/* The directive that is being executed, its warnings, and errors that stop all nodes. */
#ifndef ACCC_RUNTIME_XMP_SUPPORT_MESSAGES_H
#define ACCC_RUNTIME_XMP_SUPPORT_MESSAGES_H

#include "runtime/include/accc_trace_abi.h"
#include "runtime/include/xmp.h"
#include "runtime/xmp/support/words.h"

/* Starts MPI if need be, and makes messages name a function of xmp.h instead of a directive. */
void enter_function(const char *name);

/* A directive, or with line 0 a function. The name lasts. */
typedef struct Place {
    const char *file;
    int line;
} Place;

Place directive_place(void);

/* Puts the directive on ACCC_TRACE's timeline, from a time that accc_trace_begin gave, with the bytes of this node. */
void trace_since(double begin, const char *name, Word bytes);

/* Prints "PLACE: warning: TEXT". */
void warn(const char *format, ...) __attribute__((format(printf, 1, 2)));
/* For what all nodes of a set find alike. */
#define WARN_ONCE(...) (xmp_node_num() == 1 ? warn(__VA_ARGS__) : (void)0)

/* Stops all nodes. However many of them fail, one prints "PLACE: error: TEXT". */
_Noreturn void stop(const char *format, ...) __attribute__((format(printf, 1, 2)));

#endif
