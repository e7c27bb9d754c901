/* Commands run at once, in the call that queues them, so every event is complete from its start. */
#ifndef ACCC_SIMULATORS_PZCL_QUEUE_H
#define ACCC_SIMULATORS_PZCL_QUEUE_H

#include "simulators/pzcl/objects.h"

/* The parameters that all queueing functions have. */
typedef struct Command {
    pzcl_command_queue queue;
    pzcl_uint wait_count;
    const pzcl_event *waits;
    pzcl_event *event;
    pzcl_ulong start_time; /* Set by command_begin. */
} Command;

/* Checks the parameters, and that `operand` is an object of this kind in the queue's context. */
pzcl_int command_begin(Command *command, const void *operand, const ObjectKind *kind);

/* Makes the event, if one was asked for. */
pzcl_int command_end(const Command *command);

#endif
