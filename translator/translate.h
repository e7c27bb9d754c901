/* From the analysed tree to the kernel form of one target, as a list of passes. */
#ifndef ACCC_TRANSLATOR_TRANSLATE_H
#define ACCC_TRANSLATOR_TRANSLATE_H

#include "translator/acc/acc_unit.h"
#include "translator/ir/target.h"
#include "xcodeml/support/buffer.h"

typedef LIST(const AccUnit *) AccUnitList;

/* What to do about code that this target cannot run. */
typedef enum ObstacleSeverity { OBSTACLE_IS_ERROR, OBSTACLE_IS_WARNING } ObstacleSeverity;

typedef struct TranslateOptions {
    ObstacleSeverity obstacles;
    bool is_quiet;      /* No -Minfo lines or warnings: the user did not ask for this target. */
    bool is_check_only; /* Calls to imports are taken on trust, and the result is not to be printed. */
    bool fast_math;
    StringList disabled;      /* The OPT of each -fno-acc-OPT. */
    AccUnitList others;       /* At link time, the excerpts of all files of the program. */
    Map *answers;             /* What the dependence analysis has solved, for the next target to reuse; or NULL. */
    Buffer *loop_form_dump;   /* Or NULL. */
    Buffer *kernel_form_dump; /* Or NULL. */
} TranslateOptions;

/* Also checks the routines that no region here calls. Returns NULL after an error or an obstacle. */
IrModule *translate(const AccUnit *acc, const TargetFacts *target, const TranslateOptions *options);

#endif
