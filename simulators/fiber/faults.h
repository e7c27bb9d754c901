/* Catches the faults of one thread for a while. Faults of other threads, and at other times, go where they went
 * before. */
#ifndef ACCC_SIMULATORS_FIBER_FAULTS_H
#define ACCC_SIMULATORS_FIBER_FAULTS_H

#include <signal.h>
#include <stddef.h>

typedef struct FaultTrap {
    /* Runs on `stack`, with the signal unblocked, so it may leave by switching contexts. If it returns, the fault was
     * not its own and is passed on. */
    void (*catch_fault)(void *data, int signal, const void *address);
    void *data;
    char *stack;
    size_t stack_size;
    stack_t outer_stack;
    sigset_t outer_mask;
} FaultTrap;

void fault_trap_set(FaultTrap *trap);
void fault_trap_clear(FaultTrap *trap);

#endif
