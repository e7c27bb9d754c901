/* What the passes may know about a target. They ask about these facts, never about the name. */
#ifndef ACCC_TRANSLATOR_IR_TARGET_H
#define ACCC_TRANSLATOR_IR_TARGET_H

#include <stdbool.h>
#include <stdint.h>

typedef struct IrModule IrModule;

/* A target under one schedule. */
typedef struct TargetFacts {
    const char *name;     /* For messages and AcccImage.target. */
    const char *schedule; /* AcccImage.schedule */
} TargetFacts;

#endif
