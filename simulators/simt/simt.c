#include "simulators/simt/simt.h"

#include "simulators/common/order.h"
#include "simulators/simt/warp.h"

#include <inttypes.h>
#include <string.h>

/* A GPU gives a thread at most 512 KiB, and the host's frames are somewhat larger. */
enum { STACK_SIZE = 1024 * 1024 };

typedef struct Block {
    int thread_count, warp_count;
    int start_order[SIMT_MAX_BLOCK_THREADS];
    AcccSimIndex thread_indices[SIMT_MAX_BLOCK_THREADS];
    Warp warps[SIMT_MAX_BLOCK_THREADS / WARP_SIZE];
    const AcccSimSite *barrier_site;
    int barrier_count;
    FiberQueue at_barrier;
} Block;

static void end_thread(void);
static void name_thread(SimError *error, int thread);
static void explain_deadlock(SimError *error);

static const SimMachine machine = {.max_threads = SIMT_MAX_BLOCK_THREADS,
                                   .stack_size = STACK_SIZE,
                                   .end_thread = end_thread,
                                   .name_thread = name_thread,
                                   .explain_deadlock = explain_deadlock};

/* The processor's lock guards all three. */
static SimProcessor processor = {.machine = &machine, .lock = PTHREAD_MUTEX_INITIALIZER};
static Block block;
static AcccSimtPort port;

static void name_thread(SimError *error, int thread) {
    AcccSimIndex index = block.thread_indices[thread];
    sim_fail_append(error, "thread (%u, %u) of block %u", index.x, index.y, port.block_index.x);
}

static void explain_deadlock(SimError *error) {
    sim_fail_append(error, "in block %u of %d threads", port.block_index.x, block.thread_count);
    if (block.barrier_count)
        sim_fail_append(error, ", %d wait in " SIM_SITE_FORMAT, block.barrier_count, SIM_SITE(block.barrier_site));
    int ended = block.thread_count;
    bool is_first = true;
    for (int i = 0; i < block.warp_count; i++) {
        const Warp *warp = &block.warps[i];
        ended -= __builtin_popcount(warp->live);
        for (const WarpMeeting *meeting = warp->meetings; is_first && meeting < warp->meetings + warp->meeting_count;
             meeting++)
            sim_fail_append(error, ", lanes 0x%08x of warp %d wait for lanes 0x%08x in " SIM_SITE_FORMAT,
                            meeting->arrived, i, meeting->mask & warp->live & ~meeting->arrived,
                            SIM_SITE(meeting->site));
        is_first = is_first && !warp->meeting_count;
    }
    if (ended)
        sim_fail_append(error, ", and %d have returned", ended);
}

static void sync_block(const AcccSimSite *site) {
    if (block.barrier_count && site != block.barrier_site)
        sim_processor_abort(&processor,
                            "reached a divergent barrier: it called " SIM_SITE_FORMAT
                            ", while others wait in " SIM_SITE_FORMAT,
                            SIM_SITE(site), SIM_SITE(block.barrier_site));
    block.barrier_site = site;
    if (++block.barrier_count < block.thread_count) {
        fiber_wait(&processor.team, &block.at_barrier);
        return;
    }
    block.barrier_count = 0;
    fiber_wake_all(&processor.team, &block.at_barrier);
}

static Warp *own_warp(void) {
    return &block.warps[(unsigned)processor.team.thread / WARP_SIZE];
}

static void check_mask(const AcccSimSite *site, unsigned mask) {
    if (!(mask >> running_lane(&processor.team) & 1))
        sim_processor_abort(&processor, "called " SIM_SITE_FORMAT " with the mask 0x%08x, which lacks its own lane",
                            SIM_SITE(site), mask);
}

static void sync_warp(const AcccSimSite *site, unsigned mask) {
    check_mask(site, mask);
    warp_sync(own_warp(), &processor.team, site, mask);
}

static unsigned long long shuffle_xor(const AcccSimSite *site, unsigned mask, unsigned long long value, int lane_mask) {
    check_mask(site, mask);
    return warp_shuffle(own_warp(), &processor.team, site, mask, value, lane_mask);
}

static void end_thread(void) {
    warp_leave(own_warp(), &processor.team);
}

static bool check_shape(const AcccSimKernel *kernel, SimtShape shape, SimError *error) {
    int most = kernel->max_threads && kernel->max_threads < SIMT_MAX_BLOCK_THREADS ? kernel->max_threads
                                                                                   : SIMT_MAX_BLOCK_THREADS;
    if (shape.blocks < 1 || shape.blocks > SIMT_MAX_BLOCKS)
        return sim_fail(error, "a grid of %" PRId64 " blocks was asked for, but it must have 1 to %d", shape.blocks,
                        SIMT_MAX_BLOCKS);
    if (shape.block_width < 1 || shape.block_height < 1 || (int64_t)shape.block_width * shape.block_height > most)
        return sim_fail(error, "blocks of %d by %d threads were asked for, but this kernel takes 1 to %d threads",
                        shape.block_width, shape.block_height, most);
    return true;
}

static void prepare_launch(const SimCall *call, SimtShape shape) {
    block.thread_count = shape.block_width * shape.block_height;
    block.warp_count = (block.thread_count + WARP_SIZE - 1) / WARP_SIZE;
    block.barrier_count = 0;
    block.at_barrier = (FiberQueue){0};
    for (int i = 0; i < block.thread_count; i++)
        block.thread_indices[i] = (AcccSimIndex){.x = i % shape.block_width, .y = i / shape.block_width};
    sim_order_threads(call->seed, block.start_order, block.thread_count, WARP_SIZE);
    port = (AcccSimtPort){.block_size = {shape.block_width, shape.block_height, 1},
                          .grid_size = {(unsigned)shape.blocks, 1, 1},
                          .thread_indices = block.thread_indices,
                          .sync_block = sync_block,
                          .sync_warp = sync_warp,
                          .shuffle_xor = shuffle_xor};
    const AcccSimModule *module = call->program->module;
    module->port->simt = &port;
    /* Later blocks find what the block before left, as on a GPU. */
    if (module->shared_start != module->shared_end)
        memset(module->shared_start, SIM_FRESH_BYTE, (size_t)(module->shared_end - module->shared_start));
}

static bool run_block(uint32_t index) {
    port.block_index.x = index;
    for (int i = 0; i < block.warp_count; i++)
        warp_start(&block.warps[i], block.thread_count - i * WARP_SIZE);
    return sim_processor_run(&processor, block.start_order, block.thread_count);
}

bool simt_load(SimProgram *program, const void *bytes, size_t size, SimError *error) {
    return sim_program_load(program, "simt", bytes, size, error);
}

bool simt_launch(const SimCall *call, SimtShape shape, SimError *error) {
    if (!check_shape(call->kernel, shape, error) || !sim_processor_begin(&processor, call, error))
        return false;
    prepare_launch(call, shape);
    SimOrder blocks = sim_order_new(call->seed, (uint32_t)shape.blocks);
    bool succeeded = true;
    for (int64_t i = 0; succeeded && i < shape.blocks; i++)
        succeeded = run_block(sim_order_take(&blocks));
    sim_processor_end(&processor);
    return succeeded;
}
