#include "simulators/pezy/pezy.h"

#include "simulators/common/order.h"
#include "simulators/pezy/chip.h"

#include <assert.h>
#include <limits.h>
#include <string.h>

/* The host's frames are far larger than the chip's, which the device code reports by itself. More room would
 * spread the stacks over more page tables, and walking those is most of what a barrier of the whole chip takes. */
enum { HOST_STACK_SIZE = 64 * 1024 };

static void name_thread(SimError *error, int thread) {
    sim_fail_append(error, "thread %d of PE %d", thread % PEZY_PE_THREADS,
                    chip.port.first_pe + thread / PEZY_PE_THREADS);
}

static void explain_deadlock(SimError *error) {
    barriers_describe(&chip.barriers, chip.thread_count, error);
    if (chip.ended_count)
        sim_fail_append(error, ", and %d have returned", chip.ended_count);
}

static void resume_paused_thread(void) {
    if (chip.launch->is_timed)
        phases_resume_thread(&chip.phases, &chip_processor.team);
}

static const SimMachine machine = {.max_threads = PEZY_CHIP_THREADS,
                                   .stack_size = HOST_STACK_SIZE,
                                   .end_thread = chip_end_thread,
                                   .when_idle = resume_paused_thread,
                                   .name_thread = name_thread,
                                   .explain_deadlock = explain_deadlock};

Chip chip;
SimProcessor chip_processor = {.machine = &machine, .lock = PTHREAD_MUTEX_INITIALIZER};

static bool fail_for_memory(SimError *error) {
    return sim_fail(error, "it " OUT_OF_HOST_MEMORY);
}

static bool run_threads(void) {
    chip.ended_count = 0;
    memset(chip.threads, 0, (size_t)chip.thread_count * sizeof *chip.threads);
    sim_order_threads(chip.launch->call.seed, chip.start_order, chip.thread_count, PEZY_PE_THREADS);
    if (sim_processor_run(&chip_processor, chip.start_order, chip.thread_count))
        return true;
    memset(&chip.barriers, 0, sizeof chip.barriers);
    return false;
}

static bool run_threads_timed(PezyLaunch *launch, SimError *error) {
    PezyCost start = pezy_cost_of_start();
    pezy_cost_add(&launch->cost, &start);
    if (!phases_begin(&chip.phases, chip.thread_count, launch->wants_cost ? &launch->cost : NULL) ||
        !coherence_begin(&chip.coherence, &chip_processor, chip.port.first_pe, chip.addresses.end_in_model))
        return fail_for_memory(error);
    return run_threads() && coherence_end(&chip.coherence, error) &&
           (phases_next(&chip.phases) || fail_for_memory(error));
}

static void stop_at_frame(unsigned long bytes, const AcccSimSite *site) {
    (void)bytes;
    chip.launch->first_frame = site;
    fiber_abort(&chip_processor.team);
}

/* Instrumented code names its place before it does anything else. */
void pezy_find_kernel_site(PezyLaunch *launch) {
    SimError ignored;
    if (launch->program->is_rough || !sim_processor_begin(&chip_processor, &launch->call, &ignored))
        return;
    chip.launch = launch;
    chip_connect_port();
    chip.port.enter = stop_at_frame;
    sim_processor_run(&chip_processor, (int[]){0}, 1);
    launch->program->code.module->port->pezy = NULL;
    sim_processor_end(&chip_processor);
}

bool pezy_is_launch_size(size_t threads) {
    return threads > 0 && threads <= INT_MAX && threads % PEZY_CITY_THREADS == 0;
}

bool pezy_launch(PezyLaunch *launch, SimError *error) {
    assert(pezy_is_launch_size(launch->threads));
    if (!sim_processor_begin(&chip_processor, &launch->call, error))
        return false;
    launch->cost = (PezyCost){.is_rough = launch->program->is_rough};
    chip.launch = launch;
    chip_connect_port();
    address_map_begin(&chip.addresses, &chip_processor, launch, chip.local_memory);
    progress_note_launch(&chip.progress, launch->call.kernel->name);
    bool succeeded = true;
    for (size_t first = 0; succeeded && first < launch->threads; first += PEZY_CHIP_THREADS) {
        size_t rest = launch->threads - first;
        chip.port.first_pe = (int)(first / PEZY_PE_THREADS);
        chip.thread_count = rest < PEZY_CHIP_THREADS ? (int)rest : PEZY_CHIP_THREADS;
        succeeded = launch->is_timed ? run_threads_timed(launch, error) : run_threads();
    }
    launch->program->code.module->port->pezy = NULL;
    sim_processor_end(&chip_processor);
    return succeeded;
}
