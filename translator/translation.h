/* The state that every pass over one target's module is given, and how passes speak to the user. */
#ifndef ACCC_TRANSLATOR_TRANSLATION_H
#define ACCC_TRANSLATOR_TRANSLATION_H

#include "translator/ir/build.h"
#include "translator/translate.h"

typedef struct Translation {
    IrModule *module;
    Arena *arena;
    const TargetFacts *target;
    const TranslateOptions *options;
    Diagnostics *diagnostics;
    bool has_failed;
    bool has_warned_of_long_double;
} Translation;

/* Reports something that this target cannot do, and fails the translation. */
void report_obstacle(Translation *translation, Location loc, const char *format, ...) DIAG_FORMAT;
/* A line of -Minfo about this target. */
void report_info(Translation *translation, Location loc, const char *format, ...) DIAG_FORMAT;

/* False under -fno-acc-NAME. */
bool may_optimise(const Translation *translation, const char *name);

IrBuilder builder_for(const Translation *translation, IrBlock *block, Location loc);
IrBuilder builder_for_body(const Translation *translation, const IrFunction *function);

/* Every kernel, then every routine that has a body. */
typedef LIST(IrFunction *) FunctionList;
FunctionList functions_of(const Translation *translation);
void drop_unlaunched_kernels(Translation *translation);

#endif
