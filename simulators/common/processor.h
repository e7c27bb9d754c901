/* What the machines have in common while a kernel runs: its fibers, its port, and the reports of what went wrong.
 *
 * A machine has one processor for the whole process, and its devices take turns on it. The stacks of a second PEZY-SC
 * would use up much of the system's allowance of mappings. They are kept from the first launch on. */
#ifndef ACCC_SIMULATORS_COMMON_PROCESSOR_H
#define ACCC_SIMULATORS_COMMON_PROCESSOR_H

#include "simulators/common/memory.h"
#include "simulators/common/program.h"
#include "simulators/fiber/team.h"

#include <pthread.h>
#include <stdint.h>

/* A kernel with its arguments, on a device. */
typedef struct SimCall {
    SimMemory *memory;
    const SimProgram *program;
    const AcccSimKernel *kernel;
    void *const *arguments; /* Each points to the value of a parameter. */
    uint64_t *seed;         /* Picks the order of the threads, and is advanced. */
} SimCall;

typedef struct SimMachine {
    int max_threads;
    size_t stack_size;
    void (*end_thread)(void); /* Called by each thread that returns from the kernel. */
    void (*when_idle)(void);  /* As in FiberJob. */
    /* Both append to the error. */
    void (*name_thread)(SimError *error, int thread);
    void (*explain_deadlock)(SimError *error);
} SimMachine;

/* Starts with `machine` and `lock` set, and the rest zero. */
typedef struct SimProcessor {
    const SimMachine *machine;
    pthread_mutex_t lock;
    FiberTeam team;
    const SimCall *call;
    SimError *error;
    int polls;
} SimProcessor;

/* Waits for the processor's turn, and fills in the common part of the program's port. After success, end it. */
bool sim_processor_begin(SimProcessor *processor, const SimCall *call, SimError *error);
void sim_processor_end(SimProcessor *processor);

/* Runs the kernel in these threads, which start in the order given. */
bool sim_processor_run(SimProcessor *processor, const int *threads, int count);

/* The running thread calls these. */

/* Says that it may be polling for another thread's progress. Now and then, others get a turn. */
void sim_processor_poll(SimProcessor *processor);

/* Ends the launch. The text goes on a sentence whose subject is the thread. */
_Noreturn void sim_processor_abort(SimProcessor *processor, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* For an address that is outside the port's ranges or, if `alignment` is above 1, not a multiple of it. */
_Noreturn void sim_processor_reject_access(SimProcessor *processor, AcccSimAddress address, bool is_write,
                                           int alignment, const AcccSimSite *site);

/* Appends " at file:line", unless the site is NULL. */
void sim_append_place(SimError *text, const AcccSimSite *site);

/* A site in a message: "flush() at file:line". */
#define SIM_SITE_FORMAT "%s() at %s:%d"
#define SIM_SITE(site) (site)->name, (site)->file, (site)->line

#endif
