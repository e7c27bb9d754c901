#include "simulators/common/processor.h"

#include <errno.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum {
    /* A thread that holds a lock should rarely lose its turn, since every thread that wants it then tries in vain. */
    POLLS_PER_TURN = 4096,
    NULL_PAGES_SIZE = 64 * 1024
};

/* For the calls from device code, which do not say where they come from. */
static _Thread_local SimProcessor *current __attribute__((tls_model("initial-exec")));

static void begin_thread_error(SimProcessor *processor) {
    sim_fail(processor->error, "%s", "");
    processor->machine->name_thread(processor->error, processor->team.thread);
}

void sim_processor_abort(SimProcessor *processor, const char *format, ...) {
    SimError predicate;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(predicate.text, sizeof predicate.text, format, arguments);
    va_end(arguments);
    begin_thread_error(processor);
    sim_fail_append(processor->error, " %s", predicate.text);
    fiber_abort(&processor->team);
}

static const char *explain_address(AcccSimAddress address) {
    if (address < NULL_PAGES_SIZE)
        return "it followed a null pointer";
    if ((uint64_t)address >> 48 == SIM_FRESH_BYTE * 0x101)
        return "it followed a pointer that was never set";
    return "it followed a host pointer, or went far out of bounds";
}

void sim_append_place(SimError *text, const AcccSimSite *site) {
    if (site)
        sim_fail_append(text, " at %s:%d", site->file, site->line);
}

void sim_processor_reject_access(SimProcessor *processor, AcccSimAddress address, bool is_write, int alignment,
                                 const AcccSimSite *site) {
    SimError deed;
    sim_fail(&deed, "%s address 0x%" PRIxPTR, is_write ? "wrote" : "read", address);
    sim_append_place(&deed, site);
    const AcccSimRange *memory = &processor->call->program->module->port->memory;
    bool is_wild = (uint64_t)address >> 48 != (uint64_t)memory->start >> 48;
    if (alignment > 1 && !is_wild)
        sim_processor_abort(processor, "%s, which is not aligned to %d bytes", deed.text, alignment);
    sim_processor_abort(processor, "%s, which is not in this device's memory: %s", deed.text, explain_address(address));
}

static void report_bad_access(AcccSimAddress address, int is_write, int alignment) {
    sim_processor_reject_access(current, address, is_write, alignment, NULL);
}

void sim_processor_poll(SimProcessor *processor) {
    if (++processor->polls < POLLS_PER_TURN)
        return;
    processor->polls = 0;
    fiber_yield(&processor->team);
}

/* An operation that changed nothing is a failed attempt on a lock, or a read of a flag. */
static void after_atomic(int changed_memory) {
    if (changed_memory)
        sim_processor_poll(current);
    else
        fiber_yield(&current->team);
}

static void connect_port(SimProcessor *processor) {
    const SimCall *call = processor->call;
    const FiberStacks *stacks = &processor->team.stacks;
    AcccSimPort port = {
        .memory = sim_memory_range(call->memory),
        .stacks = {.start = (AcccSimAddress)stacks->base, .size = stacks->size},
        .image = call->program->image,
        .bad_access = report_bad_access,
        .after_atomic = after_atomic,
        .thread = &processor->team.thread,
    };
    memcpy(call->program->module->port, &port, offsetof(AcccSimPort, work)); /* Version 1 ends there. */
}

static bool fail_for_stacks(SimError *error) {
    return sim_fail(error, "cannot map the stacks of the simulated threads: %s", strerror(errno));
}

bool sim_processor_begin(SimProcessor *processor, const SimCall *call, SimError *error) {
    const SimMachine *machine = processor->machine;
    pthread_mutex_lock(&processor->lock);
    if (!processor->team.stacks.base &&
        !fiber_team_create(&processor->team, machine->max_threads, machine->stack_size)) {
        fail_for_stacks(error);
        pthread_mutex_unlock(&processor->lock);
        return false;
    }
    processor->call = call;
    processor->error = error;
    processor->polls = 0;
    current = processor;
    connect_port(processor);
    fiber_team_enter(&processor->team);
    return true;
}

void sim_processor_end(SimProcessor *processor) {
    fiber_team_leave(&processor->team);
    pthread_mutex_unlock(&processor->lock);
}

static bool explain_fault(const FiberTeam *team, SimError *error) {
    if (team->fault_signal == SIGFPE)
        return sim_fail_append(error, " divided an integer by zero, or the most negative one by -1");
    if (team->fault_signal == SIGILL || team->fault_signal == SIGTRAP)
        return sim_fail_append(error, " trapped");
    return sim_fail_append(error, " made an invalid access to address 0x%" PRIxPTR, (uintptr_t)team->fault_address);
}

bool sim_processor_run(SimProcessor *processor, const int *threads, int count) {
    FiberJob job = {.threads = threads,
                    .thread_count = count,
                    .body = processor->call->kernel->call,
                    .arguments = processor->call->arguments,
                    .epilogue = processor->machine->end_thread,
                    .when_idle = processor->machine->when_idle};
    SimError *error = processor->error;
    switch (fiber_team_run(&processor->team, &job)) {
    case FIBERS_FINISHED:
        return true;
    case FIBERS_DEADLOCKED:
        sim_fail(error, "divergent barrier: ");
        processor->machine->explain_deadlock(error);
        return false;
    case FIBERS_OVERFLOWED:
        begin_thread_error(processor);
        return sim_fail_append(error, " overflowed its stack of %zu KiB", processor->machine->stack_size / 1024);
    case FIBERS_FAULTED:
        begin_thread_error(processor);
        return explain_fault(&processor->team, error);
    case FIBERS_OUT_OF_STACKS:
        return fail_for_stacks(error);
    case FIBERS_ABORTED:
        break;
    }
    return false;
}
