/* The cycle model, against figures worked out from the table in docs/mncore-simulator.md. */
#include "machine.h"

#include <string.h>

/* 5 microseconds at 750 MHz, and 4 cycles for the first packet to cross the link. */
enum { LATENCY = 3750, LAUNCH = LATENCY + 4 };

static MncoreCounters count(MncoreOptions options, const char *text) {
    MncoreError error;
    options.generation = options.generation ? options.generation : 2;
    Mncore *machine = mncore_open(&options, &error);
    CHECK(machine && mncore_feed(machine, text, strlen(text), "f", 1, &error));
    MncoreCounters counters = mncore_counters(machine);
    mncore_close(machine);
    uint64_t waiting = counters.mv_wait_cycles + counters.padding_cycles + counters.refill_wait_cycles;
    CHECK(options.mode == MNCORE_FAST || counters.cycles == 4 * counters.steps + waiting);
    return counters;
}

static uint64_t waited(const char *moves) {
    char text[256];
    sprintf(text, "%s\nnop; wait i01", moves);
    MncoreCounters counters = count((MncoreOptions){0}, text);
    return counters.mv_wait_cycles + counters.padding_cycles;
}

static void check_steps(void) {
    const char *text = "zero $t; dvpassa $lr0 $ls0\nmask 0\nnop/3\nd set $lm0 1 l1\nzero $t";
    MncoreCounters timed = count((MncoreOptions){0}, text);
    CHECK(timed.steps == 5 && timed.mau_steps == 1 && timed.nop_steps == 3);
    CHECK_EQUAL(LAUNCH + 20, timed.cycles);
    CHECK_CLOSE(1, timed.seconds * 750e6 / timed.cycles, 1e-12);
    CHECK_EQUAL(timed.cycles, count((MncoreOptions){.mode = MNCORE_CHECK}, text).cycles);
    MncoreCounters fast = count((MncoreOptions){.mode = MNCORE_FAST}, text);
    CHECK(fast.cycles == 0 && fast.steps == 5);
    MncoreCounters first = count((MncoreOptions){.generation = 1}, text);
    CHECK_CLOSE(1, first.seconds * 500e6 / first.cycles, 1e-12);
}

static void check_moves(void) {
    CHECK_EQUAL(100 + 64, waited("mvp/n1024i01 $p0@0 $lc0@0.1"));
    CHECK_EQUAL(100 + 128, waited("mvp/n1024i01 $p0@0 $lc0@1.1"));
    CHECK_EQUAL(100 + 128, waited("mvp/n1024i01 $d0@0 $p0@0"));
    CHECK_EQUAL(100 + 32, waited("mvb/n1024i01 $d0 $lc0"));
    CHECK_EQUAL(100 + 1024, waited("mvd/n1024i01 $p0@0 $lc0"));
    CHECK_EQUAL(100 + 64 - 40, waited("mvp/n1024i01 $p0@0 $lc0@0.1\nnop/10"));
    CHECK_EQUAL(2 * 164, waited("mvp/n1024 $p0@0 $lc0@0.0\nmvp/n1024i01 $p0@0 $lc0@0.1"));
    CHECK_EQUAL(12 + 164, waited("mvp/n1024 $p0@0 $lc0@0.0\nmvp/n1024i01 $p0@1 $lc0@1.1"));
    CHECK_EQUAL(8, count((MncoreOptions){0}, "mvnop\nnop\nmvnop").padding_cycles);
    CHECK_EQUAL(4, count((MncoreOptions){.flat = true}, "mvnop\nnop\nmvnop").padding_cycles);
}

/* The model's buffer hides the link's latency. With a small one, each refill waits for it. */
static void check_buffer(void) {
    MncoreCounters large = count((MncoreOptions){0}, "nop/61440");
    CHECK_EQUAL(10, large.refills);
    CHECK_EQUAL(LAUNCH, large.refill_wait_cycles);
    MncoreCounters small = count((MncoreOptions){.buffer_packets = 20}, "nop/3000");
    CHECK_EQUAL(100, small.refills);
    CHECK_CLOSE(100 * (LATENCY + 40), small.cycles, 0.001);
}

static void check_host_transfers(void) {
    static uint64_t values[4000];
    MncoreError error;
    Mncore *machine = start(2);
    CHECK(mncore_write_pdm(machine, 0, values, COUNT(values), &error));
    CHECK_EQUAL(LATENCY + 750, mncore_counters(machine).host_wait_cycles);
    run("nop");
    CHECK(mncore_read_pdm(machine, 0, values, COUNT(values), &error));
    run("nop");
    CHECK_EQUAL(2 * (LATENCY + 750 + LAUNCH + 16), mncore_counters(machine).cycles);
}

int main(void) {
    check_steps();
    check_moves();
    check_buffer();
    check_host_transfers();
    return 0;
}
