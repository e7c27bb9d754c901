/* What the list scheduler leaves open, and the search decides. */
#ifndef ACCC_BACKENDS_MNCORE_CODE_SCHEDULE_CHOICES_H
#define ACCC_BACKENDS_MNCORE_CODE_SCHEDULE_CHOICES_H

#include "backends/mncore/stream.h"

typedef enum PeMemory { PE_GRF0, PE_GRF1, PE_T, PE_LM0, PE_LM1, PE_MASKS, PE_MEMORY_COUNT } PeMemory;

enum { PE_ANY_HOME = PE_MEMORY_COUNT };

typedef struct PeChoice {
    int priority; /* Higher goes first. */
    /* Where its value goes if there is room: a PeMemory or PE_ANY_HOME. A load whose home is a register is moved there
     * if the ALU has time, which leaves the LM's port to others. */
    int home;
    /* Of a store: it waits until it holds up no read, since each write closes its LM for two steps. */
    bool is_deferred;
} PeChoice;

typedef struct PeChoices {
    PeChoice *of_task;
    int window; /* A task waits for those that are at least this far ahead of it in the program. */
    /* No earlier step reads that LM, so that a repetition can start while the one before is still writing to it. */
    int first_reads[MN_BANK_COUNT];
} PeChoices;

#endif
