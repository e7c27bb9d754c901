/* Each latency and bandwidth of the PEZY-SC model, from kernels whose cycles can be worked out on paper. The expected
 * figures are those of docs/pezy.md. Argument: the binary of the kernels. */
#include "pzcl_session.h"

#include <pzcl/accc_extensions.h>
#include <stdbool.h>

enum { KB = 1024, MB = 1024 * KB, CITY = 128, CHIP = 8192, LAUNCH = 20 * 733, TRANSFER = 10 * 733 };

typedef struct Run {
    const char *kernel;
    size_t launched;
    pzcl_long count, size, stride, threads;
} Run;

static Session *session;
static pzcl_mem buffer;
static AcccPzclCost last;

static void keep_cost(const AcccPzclCost *cost) {
    last = *cost;
}

static AcccPzclFigure figure(const char *name) {
    int i = 0;
    while (i < last.figure_count && strcmp(last.figures[i].name, name) != 0)
        i++;
    CHECK(i < last.figure_count);
    return last.figures[i];
}

static double share(const char *name) {
    return (double)figure(name).count / (double)figure(name).whole;
}

static double cycles_of(Run run) {
    pzcl_kernel kernel = pzclCreateKernel(session->program, run.kernel, NULL);
    const pzcl_long numbers[] = {run.count, run.size, run.stride, run.threads};
    CHECK_SUCCEEDS(pzclSetKernelArg(kernel, 0, sizeof(pzcl_mem), &buffer));
    for (pzcl_uint i = 0; i < sizeof numbers / sizeof *numbers; i++)
        CHECK_SUCCEEDS(pzclSetKernelArg(kernel, 1 + i, sizeof *numbers, &numbers[i]));
    CHECK_SUCCEEDS(pzclEnqueueNDRangeKernel(session->queue, kernel, 1, NULL, &run.launched, NULL, 0, NULL, NULL));
    CHECK_SUCCEEDS(pzclReleaseKernel(kernel));
    CHECK(!last.is_rough);
    return (double)last.cycles;
}

/* What one more repetition takes, once the first `count` have warmed the caches. */
static double cycles_each(Run run) {
    double once = cycles_of(run), count = (double)run.count;
    run.count *= 2;
    double each = (cycles_of(run) - once) / count;
    printf("%s: %.3f cycles each\n", run.kernel, each);
    return each;
}

/* The margin is for the instructions of the loops. */
#define CHECK_ABOUT(want, got, margin) CHECK(is_between(got, (want)*0.995, (want) + (margin)))

static bool is_between(double value, double least, double most) {
    return value >= least && value <= most;
}

static void check_host_commands(void) {
    CHECK_ABOUT(LAUNCH, cycles_of((Run){"nothing", CHIP, 0, 0, 0, 0}), 0);
    CHECK_ABOUT(3 * LAUNCH, cycles_of((Run){"nothing", 2 * CHIP + CITY, 0, 0, 0, 0}), 0);

    pzcl_event event = NULL;
    pzcl_ulong start = 0, end = 0;
    CHECK_SUCCEEDS(
        pzclEnqueueWriteBuffer(session->queue, buffer, PZCL_TRUE, 0, 120000, session->words, 0, NULL, &event));
    CHECK_EQUAL(TRANSFER + 20 * 733, last.cycles);
    CHECK_SUCCEEDS(pzclGetEventProfilingInfo(event, PZCL_PROFILING_COMMAND_START, sizeof start, &start, NULL));
    CHECK_SUCCEEDS(pzclGetEventProfilingInfo(event, PZCL_PROFILING_COMMAND_END, sizeof end, &end, NULL));
    CHECK_EQUAL(30000, end - start);
    CHECK_SUCCEEDS(pzclReleaseEvent(event));
}

static void check_issue(void) {
    double alone = cycles_each((Run){"compute", CITY, 100, 0, 0, 1});
    double fewer = (double)figure("instructions").count;
    cycles_of((Run){"compute", CITY, 300, 0, 0, 1});
    CHECK_ABOUT(4 * ((double)figure("instructions").count - fewer) / 100, alone, 0);
    CHECK_ABOUT(alone, cycles_each((Run){"compute", CITY, 100, 0, 0, 4}), 0);
    CHECK_ABOUT(2 * alone, cycles_each((Run){"compute", CITY, 100, 0, 0, 8}), 0);
    CHECK_ABOUT(2 * alone, cycles_each((Run){"compute", CHIP, 100, 0, 0, CHIP}), 0);
    CHECK(share("issuing") > 0.99);
}

static double latency(pzcl_long size, pzcl_long stride) {
    cycles_of((Run){"link", CITY, 0, size, stride, 0});
    return cycles_each((Run){"chase", CITY, 2048, size, stride, 1});
}

static void check_latencies(void) {
    CHECK_ABOUT(12, latency(2 * KB, 64), 1);
    CHECK(share("l1_hit_rate") > 0.99);
    CHECK_ABOUT(20, latency(4 * KB, 64), 1);
    CHECK_ABOUT(20, latency(64 * KB, 256), 1);
    CHECK(share("l1_hit_rate") == 0 && share("l2_hit_rate") > 0.9);
    CHECK_ABOUT(132, latency(128 * KB, 256), 1); /* 130, in whole turns. */
    CHECK_ABOUT(132, latency(2 * MB, KB), 1);
    CHECK(share("l2_hit_rate") == 0 && share("l3_hit_rate") == 0.5);
    CHECK_ABOUT(280, latency(16 * MB, KB), 1);
    CHECK_ABOUT(272, (double)figure("stall_dram").count / 4096, 4);
}

/* On the ring in DRAM that the last check left. */
static void check_thread_pairs(void) {
    CHECK_ABOUT(2 * 280, cycles_each((Run){"chase", CITY, 512, 16 * MB, KB, 2}), 2);
    CHECK_ABOUT(280, cycles_each((Run){"chase_in_turns", CITY, 512, 16 * MB, KB, 2}), 2);
}

static void check_bandwidths(void) {
    CHECK_ABOUT(64 / 16.0, cycles_each((Run){"stream", CITY, 16384, 32 * KB, 64, 16}), 0.1);
    CHECK_ABOUT(256 / 32.0, cycles_each((Run){"stream", CITY, 16384, MB, 256, CITY}), 0.1);
    double dram_line = KB / (75e9 / 733e6);
    CHECK_ABOUT(dram_line, cycles_each((Run){"stream", CHIP, 8192, 16 * MB, KB, CHIP}), 0.1);
    CHECK_EQUAL(16 * MB, figure("dram_bytes").count);
    /* A store fetches the line, and the flush writes it back. */
    CHECK_ABOUT(2 * dram_line, cycles_each((Run){"scatter", CHIP, 2048, 0, KB, 0}), 2);
}

static void check_shared_units(void) {
    CHECK_ABOUT(CITY, cycles_each((Run){"take_roots", CITY, 100, 2, 0, 0}), 0.5);
    CHECK(share("stall_sfu") > 0.7);
    /* So many events are timed as they come, and not from a record. */
    CHECK_ABOUT(LAUNCH + 2200 * CITY, cycles_of((Run){"take_roots", CHIP, 2200, 2, 0, 0}), 100);
    CHECK_ABOUT(280, cycles_each((Run){"increment", CITY, 100, 0, 0, 1}), 24);
    CHECK_ABOUT(4 * CHIP, cycles_each((Run){"increment", CHIP, 4, 0, 0, CHIP}), 24);
}

static void check_barriers(void) {
    static const double beyond_pe[] = {[2] = 12 - 4, 20 - 4, 132 - 4, 260 - 4};
    double within_pe = cycles_each((Run){"meet", CITY, 10, 1, 0, 0});
    CHECK_ABOUT(4 + 2 * 4, within_pe, 2 * 8);
    for (int level = 2; level <= 5; level++)
        CHECK_ABOUT(within_pe + beyond_pe[level], cycles_each((Run){"meet", CITY, 10, level, 0, 0}), 0);
}

/* A read after a flush finds its line in the first level that was left alone. */
static void check_flushes(void) {
    static const char *const hit_rates[] = {[1] = "l1_hit_rate", "l2_hit_rate", "l3_hit_rate"};
    for (int level = 1; level <= 5; level++) {
        cycles_of((Run){"read_and_flush", CITY, 10, level, 0, 0});
        CHECK_EQUAL(level <= 3 ? KB : 10 * KB, figure("dram_bytes").count);
        CHECK(level > 3 || share(hit_rates[level]) == 0.9);
    }
}

int main(int argc, char **argv) {
    CHECK(argc > 1);
    setenv("ACCC_SIM", "timed", 1);
    session = open_session(argv[1], 0);
    buffer = pzclCreateBuffer(session->context, PZCL_MEM_READ_WRITE, (size_t)16 * MB, NULL, NULL);
    CHECK(((pfnAcccWatchCommands)pzclGetExtensionFunctionAddress("accc_watch_commands"))(keep_cost));
    check_host_commands();
    check_issue();
    check_latencies();
    check_thread_pairs();
    check_bandwidths();
    check_shared_units();
    check_barriers();
    check_flushes();
    CHECK_SUCCEEDS(pzclReleaseMemObject(buffer));
    close_session(session);
    return 0;
}
