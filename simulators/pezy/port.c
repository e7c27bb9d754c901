/* What device code asks of the machine. In a timed launch each call is also checked, and recorded as an event. */
#include "simulators/pezy/chip.h"

#include <limits.h>
#include <string.h>

#define NO_USE ULONG_MAX
#define HOT static inline __attribute__((always_inline))

static int running_thread(void) {
    return chip_processor.team.thread;
}

static bool is_timed(void) {
    return chip.launch->is_timed;
}

static _Noreturn void run_out_of_memory(void) {
    sim_processor_abort(&chip_processor, OUT_OF_HOST_MEMORY);
}

/* A thread that makes many events may be polling. The last event of a thread cannot let others run. */
static __attribute__((noinline)) void make_room(bool may_pause) {
    coherence_settle(&chip.coherence);
    progress_note_events(&chip.progress, CHUNK_EVENTS);
    if (may_pause)
        sim_processor_poll(&chip_processor);
    if (!phases_make_room(&chip.phases, running_thread(), may_pause ? &chip_processor.team : NULL))
        run_out_of_memory();
}

HOT void append(Event event, bool may_pause) {
    ThreadTrace *trace = &chip.phases.trace.threads[running_thread()];
    if (trace->write == trace->write_end)
        make_room(may_pause);
    trace_append(trace, event);
}

static void append_slots(unsigned long slots, bool may_pause) {
    for (; slots > UINT32_MAX; slots -= UINT32_MAX)
        append(event_new(EVENT_WORK, UINT32_MAX), may_pause);
    append(event_new(EVENT_WORK, (uint32_t)slots), may_pause);
}

static __attribute__((cold)) void append_long_work(AcccPezyWork work, bool may_pause) {
    if (work.first_use != NO_USE) {
        append_slots(work.first_use, may_pause);
        append(event_new(EVENT_WORK, 0) | event_wait_after(0), may_pause);
        work.slots -= work.first_use;
    }
    append_slots(work.slots, may_pause);
}

/* Other threads may run meanwhile. */
HOT void record(EventKind kind, uint32_t operand) {
    AcccPezyWork work = *chip.work;
    Event event = event_new(kind, operand);
    *chip.work = (AcccPezyWork){.first_use = NO_USE};
    if (work.slots > EVENT_MAX_SLOTS)
        append_long_work(work, kind != EVENT_END);
    else if (work.first_use == NO_USE)
        event |= event_work(work.slots);
    else
        event |= event_wait_after(work.first_use) | event_work(work.slots - work.first_use);
    append(event, kind != EVENT_END);
}

/* For an event after which another thread may run. */
static void record_if_timed(EventKind kind, uint32_t operand) {
    if (!is_timed())
        return;
    coherence_settle(&chip.coherence);
    record(kind, operand);
}

static unsigned long slots_to_move(size_t size) {
    return (size + PEZY_WIDEST_ACCESS - 1) / PEZY_WIDEST_ACCESS;
}

static uint32_t line_of(uint64_t address) {
    return (uint32_t)(address / PEZY_L1_LINE);
}

HOT void access_line(Access access, bool is_write, const void *bytes) {
    record(is_write ? EVENT_STORE : EVENT_LOAD, line_of(access.address));
    if (is_write)
        coherence_store(&chip.coherence, access.address, access.size, access.site, bytes);
    else
        coherence_load(&chip.coherence, access.address, access.size, access.site);
}

static void access_lines(Access rest, bool is_write, const void *bytes) {
    for (size_t size = rest.size; rest.size;) {
        size_t room = PEZY_L1_LINE - rest.address % PEZY_L1_LINE;
        Access part = {rest.address, rest.size < room ? rest.size : room, rest.site};
        chip.work->slots += slots_to_move(part.size) - 1;
        access_line(part, is_write, part.size == size ? bytes : NULL);
        rest.address += part.size;
        rest.size -= part.size;
    }
}

static void *access_anywhere(AcccSimAddress address, size_t size, unsigned alignment, bool is_write,
                             const AcccSimSite *site) {
    if (!size)
        return (void *)address;
    void *bytes = address_map_locate(&chip.addresses, address, size, alignment, is_write, site);
    uint64_t in_model = address_map_in_model(&chip.addresses, address, size, is_write, site);
    if (in_model != NOT_IN_MODEL)
        access_lines((Access){in_model, size, site}, is_write, bytes);
    else
        chip.work->slots += slots_to_move(size);
    return bytes;
}

/* The usual access is to one aligned number, in a buffer or in local memory. */
HOT void *access_memory(AcccSimAddress address, size_t size, unsigned alignment, bool is_write,
                        const AcccSimSite *site) {
    if (size != alignment || size > PEZY_WIDEST_ACCESS || address & (size - 1))
        return access_anywhere(address, size, alignment, is_write, site);
    uint64_t in_model = address_map_in_buffer(&chip.addresses, address, size);
    if (in_model != NOT_IN_MODEL) {
        access_line((Access){in_model, size, site}, is_write, (void *)address);
        return (void *)address;
    }
    void *local = address_map_local(&chip.addresses, address);
    if (!local)
        return access_anywhere(address, size, alignment, is_write, site);
    chip.work->slots++;
    return local;
}

static void *load_timed(AcccSimAddress address, unsigned long size, unsigned alignment, const AcccSimSite *site) {
    return access_memory(address, size, alignment, false, site);
}

static void *store_timed(AcccSimAddress address, unsigned long size, unsigned alignment, const AcccSimSite *site) {
    return access_memory(address, size, alignment, true, site);
}

static void *load_fast(AcccSimAddress address, unsigned long size, unsigned alignment, const AcccSimSite *site) {
    return size ? address_map_locate(&chip.addresses, address, size, alignment, false, site) : (void *)address;
}

static void *store_fast(AcccSimAddress address, unsigned long size, unsigned alignment, const AcccSimSite *site) {
    return size ? address_map_locate(&chip.addresses, address, size, alignment, true, site) : (void *)address;
}

static void *locate(AcccSimAddress address, unsigned alignment, int is_write, const AcccSimSite *site) {
    void *local = address & (alignment - 1) ? NULL : address_map_local(&chip.addresses, address);
    return local ? local : address_map_locate(&chip.addresses, address, alignment, alignment, is_write, site);
}

static void run_special(unsigned count) {
    if (is_timed())
        record(EVENT_SPECIAL, count);
}

/* The thread may also be waiting for its partner. */
static void change_thread(void) {
    record_if_timed(EVENT_SWAP, 0);
    sim_processor_poll(&chip_processor);
}

static void pass_barrier(int level, bool flushes) {
    coherence_barrier(&chip.coherence, level, pezy_unit_of(running_thread(), level, chip.thread_count), flushes);
    if (flushes && level == ACCC_PEZY_CHIP && !phases_next(&chip.phases))
        run_out_of_memory();
}

HOT void meet_at_barrier(const AcccSimSite *site, int level, int flushes, bool is_recorded) {
    if (level < ACCC_PEZY_PE || level > ACCC_PEZY_CHIP)
        barriers_reject_level(&chip_processor, site, level);
    if (is_recorded) {
        coherence_settle(&chip.coherence);
        record(flushes ? EVENT_FLUSH : EVENT_SYNC, (uint32_t)level);
    }
    PezyUnit unit = pezy_unit_of(running_thread(), level, chip.thread_count);
    Barrier *barrier = &chip.barriers.units[level][unit.number];
    if (!barrier_arrive(barrier, &chip_processor, unit.count, site, flushes))
        fiber_wait(&chip_processor.team, &barrier->waiting);
    else if (is_recorded)
        pass_barrier(level, flushes);
}

static void meet_timed(const AcccSimSite *site, int level, int flushes) {
    meet_at_barrier(site, level, flushes, true);
}

static void meet_fast(const AcccSimSite *site, int level, int flushes) {
    meet_at_barrier(site, level, flushes, false);
}

static void enter_frame(unsigned long bytes, const AcccSimSite *site) {
    size_t *used = &chip.threads[running_thread()].stack_bytes;
    if (!chip.launch->first_frame)
        chip.launch->first_frame = site;
    if (bytes > chip.launch->stack_size - *used) {
        SimError text;
        sim_fail(&text, "overflowed its stack of %zu bytes", chip.launch->stack_size);
        sim_append_place(&text, site);
        sim_processor_abort(&chip_processor, "%s, with %lu more on top of %zu", text.text, bytes, *used);
    }
    *used += bytes;
}

static void leave_frame(unsigned long bytes) {
    chip.threads[running_thread()].stack_bytes -= bytes;
}

static void read_atomic(AcccSimAddress address, void *value, unsigned long size, const AcccSimSite *site) {
    AtomicOperation atomic = {.bytes = address_map_locate(&chip.addresses, address, size, size, true, site)};
    /* Like a read it may pass a buffer's end, since one on a byte takes the whole word. */
    uint64_t in_model = is_timed() ? address_map_in_model(&chip.addresses, address, size, false, site) : NOT_IN_MODEL;
    atomic.access = (Access){in_model, size, site};
    if (in_model != NOT_IN_MODEL)
        record_if_timed(EVENT_ATOMIC, line_of(in_model));
    else
        record_if_timed(EVENT_WORK, 1);
    chip.atomic = atomic;
    memcpy(value, atomic.bytes, size);
}

/* The model times the attempts that this run made, which are not as many as the chip would make. */
static void wait_for_others(void) {
    chip.launch->cost.is_rough = true;
    record_if_timed(EVENT_SWAP, 0);
    fiber_yield(&chip_processor.team);
}

/* A second operation in a row that leaves an address unchanged is an attempt on a lock, or a look at a flag. */
static void write_atomic(const void *value) {
    const AtomicOperation *atomic = &chip.atomic;
    ThreadState *thread = &chip.threads[running_thread()];
    bool changes = memcmp(atomic->bytes, value, atomic->access.size) != 0;
    bool is_polling = !changes && thread->polled == atomic->bytes;
    thread->polled = changes ? NULL : atomic->bytes;
    memcpy(atomic->bytes, value, atomic->access.size);
    if (atomic->access.address != NOT_IN_MODEL)
        coherence_atomic(&chip.coherence, atomic->access, changes);
    if (is_polling)
        wait_for_others();
    else
        sim_processor_poll(&chip_processor);
}

void chip_end_thread(void) {
    record_if_timed(EVENT_END, 0);
    chip.ended_count++;
}

void chip_connect_port(void) {
    const AcccSimModule *module = chip.launch->program->code.module;
    chip.port = (AcccPezyPort){.pe_count = (int)(chip.launch->threads / PEZY_PE_THREADS),
                               .local_memory = chip.local_memory,
                               .barrier = is_timed() ? meet_timed : meet_fast,
                               .change_thread = change_thread,
                               .load = is_timed() ? load_timed : load_fast,
                               .store = is_timed() ? store_timed : store_fast,
                               .locate = locate,
                               .special = run_special,
                               .enter = enter_frame,
                               .leave = leave_frame,
                               .read_atomic = read_atomic,
                               .write_atomic = write_atomic};
    module->port->pezy = &chip.port;
    chip.work = module->version > 1 ? &module->port->work : &chip.no_work;
    *chip.work = (AcccPezyWork){.first_use = NO_USE};
}
