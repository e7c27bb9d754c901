/* Commands run at once, in the call that queues them, so every event is complete from its start. */
#ifndef ACCC_SIMULATORS_PZCL_QUEUE_H
#define ACCC_SIMULATORS_PZCL_QUEUE_H

#include "simulators/pzcl/costs.h"

/* The parameters that all queueing functions have. */
typedef struct Command {
    pzcl_command_queue queue;
    pzcl_uint wait_count;
    const pzcl_event *waits;
    pzcl_event *event;
    pzcl_ulong start_time; /* The host's, set by command_begin. */
} Command;

/* Checks the parameters, and that `operand` is an object of this kind in the queue's context. */
pzcl_int command_begin(Command *command, const void *operand, const ObjectKind *kind);

/* Whether anyone can find out what the command took. */
bool command_is_measured(const Command *command);

/* Accounts for the command, and makes the event if one was asked for. The cost is ignored under ACCC_SIM=fast. */
pzcl_int command_end(const Command *command, AcccPzclCost *description, const PezyCost *cost);

#endif
