/* Levels of parallelism, in the order in which they may nest. */
#ifndef ACCC_TRANSLATOR_ACC_LEVELS_H
#define ACCC_TRANSLATOR_ACC_LEVELS_H

#include "translator/acc/acc_unit.h"
#include "translator/acc/outline.h"

typedef enum NestingLevel {
    NESTING_SEQ,
    NESTING_VECTOR,
    NESTING_WORKER,
    NESTING_GANG_1,
    NESTING_GANG_2,
    NESTING_GANG_3,
} NestingLevel;

/* Both are NESTING_SEQ for a directive with no gang, worker or vector clause. */
typedef struct LevelSpan {
    NestingLevel lowest, highest;
} LevelSpan;

/* The levels that a loop or routine directive asks for on one of the outline's device types. */
LevelSpan written_levels(const Construct *construct, const char *device_type);

NestingLevel routine_level(const AccUnit *acc, const Routine *routine, const char *device_type);

/* As it is written in a directive. */
const char *nesting_level_name(NestingLevel level);

#endif
