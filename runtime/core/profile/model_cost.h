/* What a simulator's timing model says that an operation took, and the profile's sums of that. */
#ifndef ACCC_RUNTIME_CORE_PROFILE_MODEL_COST_H
#define ACCC_RUNTIME_CORE_PROFILE_MODEL_COST_H

#include "runtime/include/accc_kernel_abi.h"

#include <stdbool.h>

/* The profile adds up the figures of one name. It prints a count, or for a share, the count divided by the whole. */
typedef struct ModelFigure {
    const char *name; /* In snake_case. It must last as long as the process. */
    AcccInt count;
    bool is_share;
    AcccInt whole;
} ModelFigure;

typedef struct ModelCost {
    AcccInt cycles;
    double seconds;
    bool is_rough; /* The model saw only a part of what the kernel did. */
    const ModelFigure *figures;
    int figure_count;
} ModelCost;

/* Starts zeroed. */
typedef struct ModelSum {
    bool has_costs, is_rough;
    AcccInt cycles;
    ModelFigure *figures;
    int figure_count;
} ModelSum;

void model_sum_add(ModelSum *sum, const ModelCost *cost);

#endif
