/* Extensions that only the simulator has, from pzclGetExtensionFunctionAddress. */
#ifndef ACCC_PZCL_ACCC_EXTENSIONS_H
#define ACCC_PZCL_ACCC_EXTENSIONS_H

#include "pzcl.h"

typedef enum AcccPzclCommand {
    ACCC_PZCL_LAUNCH,
    ACCC_PZCL_TO_DEVICE,
    ACCC_PZCL_TO_HOST,
    ACCC_PZCL_ON_DEVICE
} AcccPzclCommand;

/* A count, or if `is_share`, the part `count` of `whole`. The name lasts as long as the process. */
typedef struct AcccPzclFigure {
    const char *name;
    pzcl_ulong count;
    pzcl_bool is_share;
    pzcl_ulong whole;
} AcccPzclFigure;

enum { ACCC_PZCL_MAX_FIGURES = 16 };

typedef struct AcccPzclCost {
    pzcl_context context;
    AcccPzclCommand command;
    size_t size;               /* In threads or bytes. */
    const char *kernel, *file; /* Of a launch. The file is NULL if it is not known. */
    int line;
    double seconds; /* The model's, or under ACCC_SIM=fast the host's, and then the rest is 0. */
    pzcl_ulong cycles;
    pzcl_bool is_rough;
    int figure_count;
    AcccPzclFigure figures[ACCC_PZCL_MAX_FIGURES];
} AcccPzclCost;

/* "accc_watch_commands" tells what each command of the process took. `watch` replaces any earlier one, and is called by
 * the thread that queued a command, when that has succeeded. Returns whether cycles are counted. */
typedef pzcl_bool (*pfnAcccWatchCommands)(void (*watch)(const AcccPzclCost *cost));

/* "accc_mark_part" is for a program that divides a buffer among its arrays, at multiples of 256 bytes. Kernels are kept
 * out of a part that is not in use, and one that comes into use holds what new memory does. */
typedef pzcl_int (*pfnAcccMarkPart)(pzcl_mem buffer, size_t offset, size_t size, pzcl_bool is_in_use);

#endif
