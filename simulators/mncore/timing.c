#include "simulators/mncore/timing.h"

#include <math.h>

/* Every number of the model. docs/mncore-simulator.md has the same table. */
static const struct {
    double hertz[2];
    int packet_steps, flat_packet_steps;
    int packet_bits;
    int buffer_packets;
    double link_bytes_per_second, link_latency_seconds;
    int move_latency;
    /* Long words per cycle. */
    int rate_in_group, rate_across_groups, rate_of_striped_dram, dram_to_pdm_slowdown;
} model = {
    .hertz = {500e6, 750e6},       /* assumed, from the peak FLOPS of the two generations */
    .packet_steps = 3,             /* published */
    .flat_packet_steps = 2,        /* published */
    .packet_bits = 3 * 426 + 82,   /* reported by third parties; assumed for flat mode */
    .buffer_packets = 4096,        /* assumed */
    .link_bytes_per_second = 32e9, /* assumed */
    .link_latency_seconds = 5e-6,  /* assumed */
    .move_latency = 100,           /* assumed */
    .rate_in_group = 16,           /* published */
    .rate_across_groups = 8,       /* published */
    .rate_of_striped_dram = 32,    /* published */
    .dram_to_pdm_slowdown = 2,     /* published */
};

void timing_init(Timing *timing, const MncoreOptions *options, const Shape *shape) {
    int buffer_packets = options->buffer_packets ? options->buffer_packets : model.buffer_packets;
    *timing =
        (Timing){.shape = shape, .hertz = model.hertz[options->generation - 1], .refill_packets = buffer_packets / 2};
}

static void wait_until(Timing *timing, uint64_t cycle, uint64_t *counter) {
    if (cycle <= timing->counters.cycles)
        return;
    *counter += cycle - timing->counters.cycles;
    timing->counters.cycles = cycle;
}

static double link_cycles(const Timing *timing, double bytes) {
    return bytes / model.link_bytes_per_second * timing->hertz;
}

/* The buffer has two halves. When the machine begins one, the other is empty and the host starts to fill it. A packet
 * can run as soon as it has arrived. */
static void begin_packet(Timing *timing) {
    bool begins_refill = timing->refill_left == 0;
    if (begins_refill) {
        timing->link_free = fmax(timing->link_free, timing->next_refill) + model.link_latency_seconds * timing->hertz;
        timing->refill_left = timing->refill_packets;
        timing->counters.refills++;
        timing->next_refill = (double)timing->counters.cycles;
    }
    timing->refill_left--;
    timing->link_free += link_cycles(timing, model.packet_bits / 8.0);
    wait_until(timing, (uint64_t)ceil(timing->link_free), &timing->counters.refill_wait_cycles);
    timing->in_packet = true;
    timing->packet_has_move = false;
    timing->packet_steps = 0;
}

static int steps_left_in_packet(const Timing *timing) {
    return (timing->shape->flat ? model.flat_packet_steps : model.packet_steps) - timing->packet_steps;
}

void timing_step(Timing *timing, const Step *step) {
    MncoreCounters *counters = &timing->counters;
    for (int i = 0; i < step->repeats; i++) {
        if (!timing->in_packet || steps_left_in_packet(timing) == 0)
            begin_packet(timing);
        if (step->wait_tag)
            wait_until(timing, timing->tag_done[step->wait_tag], &counters->mv_wait_cycles);
        timing->packet_steps++;
        counters->cycles += CYCLES;
    }
    counters->steps += step->repeats;
    counters->nop_steps += step->of[UNIT_NOP] ? step->repeats : 0;
    counters->mau_steps += step->of[UNIT_MAU] != NULL;
}

static uint64_t move_cycles(const Move *move, const Shape *shape) {
    const Operand *far = move_far_side(move);
    uint64_t size = move->size;
    switch (move->kind) {
    case MOVE_COPY:
        if (move->from.place == PLACE_DRAM && move->to.place == PLACE_PDM)
            size *= model.dram_to_pdm_slowdown;
        return size / (move->from.group == move->to.group ? model.rate_in_group : model.rate_across_groups);
    case MOVE_ALL:
        return size / (far->place == PLACE_DRAM ? model.rate_of_striped_dram : model.rate_across_groups);
    case MOVE_DEAL:
        return (far->place == PLACE_PDM ? move_extent(move, far, shape) : size) / model.rate_across_groups;
    default:
        return size / model.rate_in_group;
    }
}

/* Returns when all the side's memories are free, and keeps them busy until `cycle` at least. */
static uint64_t occupy(Timing *timing, const Operand *side, uint64_t cycle) {
    uint64_t *free_at = timing->memory_free[side->place == PLACE_L2BM ? 0 : side->place == PLACE_PDM ? 1 : 2];
    unsigned memories = move_memories(side, timing->shape);
    uint64_t latest = cycle;
    for (int i = 0; i < MAX_L2BS; i++)
        if (memories >> i & 1) {
            free_at[i] = free_at[i] > cycle ? free_at[i] : cycle;
            latest = free_at[i] > latest ? free_at[i] : latest;
        }
    return latest;
}

void timing_move(Timing *timing, const Move *move) {
    MncoreCounters *counters = &timing->counters;
    if (timing->in_packet && timing->packet_has_move) {
        wait_until(timing, counters->cycles + CYCLES * steps_left_in_packet(timing), &counters->padding_cycles);
        timing->in_packet = false;
    }
    if (!timing->in_packet)
        begin_packet(timing);
    timing->packet_has_move = true;
    counters->mvs++;
    if (move->kind == MOVE_NOTHING)
        return;
    uint64_t start = occupy(timing, &move->to, occupy(timing, &move->from, counters->cycles));
    uint64_t done = start + model.move_latency + move_cycles(move, timing->shape);
    occupy(timing, &move->from, done);
    occupy(timing, &move->to, done);
    if (done > timing->tag_done[move->tag])
        timing->tag_done[move->tag] = done;
}

void timing_host_transfer(Timing *timing, size_t bytes) {
    double cycles = model.link_latency_seconds * timing->hertz + link_cycles(timing, (double)bytes);
    wait_until(timing, timing->counters.cycles + (uint64_t)round(cycles), &timing->counters.host_wait_cycles);
    timing->in_packet = false;
    timing->refill_left = 0;
    timing->next_refill = (double)timing->counters.cycles;
}
