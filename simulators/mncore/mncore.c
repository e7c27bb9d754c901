/* Each line is parsed, checked, timed and given to the engine, in that order. */
#include "simulators/mncore/mncore.h"

#include "simulators/mncore/assembly/parse.h"
#include "simulators/mncore/checks/hazards.h"
#include "simulators/mncore/checks/issue.h"
#include "simulators/mncore/checks/pending.h"
#include "simulators/mncore/engine/engine.h"
#include "simulators/mncore/timing.h"

#include <fenv.h>
#include <stdlib.h>
#include <string.h>

_Static_assert((int)MNCORE_PDM_LONG_WORDS == (int)PDM_LONG_WORDS, "the host's interface has the machine's size");

struct Mncore {
    MncoreOptions options;
    Shape shape;
    StandingMask mask;
    Hazards hazards;
    Pending pending;
    Timing timing;
    Engine *engine; /* NULL when only checking. */
    Statement statement;
};

static bool fail(MncoreError *error, const char *text) {
    snprintf(error->text, sizeof error->text, "%s", text);
    return false;
}

static bool check_options(const MncoreOptions *options, MncoreError *error) {
    if (options->generation != 1 && options->generation != 2)
        return fail(error, "the generation of an MN-Core is 1 or 2");
    return options->buffer_packets == 0 || options->buffer_packets >= 2 ||
           fail(error, "the instruction buffer needs at least two packets");
}

Mncore *mncore_open(const MncoreOptions *options, MncoreError *error) {
    if (!check_options(options, error))
        return NULL;
    Mncore *machine = calloc(1, sizeof *machine);
    if (machine) {
        machine->options = *options;
        machine->shape = shape_of_generation(options->generation, options->flat);
        timing_init(&machine->timing, options, &machine->shape);
        if (options->mode == MNCORE_CHECK || (machine->engine = engine_open(&machine->shape)))
            return machine;
    }
    free(machine);
    fail(error, "out of memory for the MN-Core simulator");
    return NULL;
}

void mncore_close(Mncore *machine) {
    if (!machine)
        return;
    engine_close(machine->engine);
    pending_free(&machine->pending);
    free(machine);
}

static bool run_step(Mncore *machine, Step *step, long line, Fault *fault) {
    issue_apply_mask(step, &machine->mask);
    if (!issue_check(step, fault) || !hazards_check_step(&machine->hazards, step, fault) ||
        !pending_step(&machine->pending, step, fault) ||
        (machine->engine && !engine_step(machine->engine, step, fault)))
        return false;
    hazards_record_step(&machine->hazards, step, line);
    timing_step(&machine->timing, step);
    return true;
}

static bool run_move(Mncore *machine, const Move *move, long line, Fault *fault) {
    if (move->kind != MOVE_NOTHING) {
        if (!machine->options.instant_mvs && (!hazards_check_move(&machine->hazards, move, fault) ||
                                              !pending_start(&machine->pending, move, &machine->shape, line, fault)))
            return false;
        if (machine->engine && !engine_move(machine->engine, move))
            return FAULT(fault, move->to.at, "out of memory for the simulated DRAM");
    }
    timing_move(&machine->timing, move);
    return true;
}

static bool run_statement(Mncore *machine, Statement *statement, long line, Fault *fault) {
    switch (statement->kind) {
    case STATEMENT_STEP:
        return run_step(machine, &statement->step, line, fault);
    case STATEMENT_MOVE:
        return run_move(machine, &statement->move, line, fault);
    case STATEMENT_MASK:
        machine->mask = statement->mask;
        return true;
    case STATEMENT_GET:
        if (machine->engine && machine->options.dumps)
            engine_dump(machine->engine, &statement->debug, machine->options.dumps);
        return true;
    case STATEMENT_SET:
        return !machine->engine || engine_set(machine->engine, &statement->debug) ||
               FAULT(fault, statement->debug.memory.at, "out of memory for the simulated DRAM");
    default:
        return true;
    }
}

static bool run_text(Mncore *machine, const char *text, size_t length, SourceLine line, MncoreError *error) {
    for (size_t offset = 0; offset < length; line.number++) {
        const char *newline = memchr(text + offset, '\n', length - offset);
        line.start = text + offset;
        line.end = newline ? newline : text + length;
        offset = line.end - text + 1;
        Fault fault;
        if (!parse_statement(&line, &machine->shape, &machine->statement, &fault) ||
            !run_statement(machine, &machine->statement, line.number, &fault)) {
            fault_describe(&fault, &line, error->text, sizeof error->text);
            return false;
        }
        if (machine->statement.kind == STATEMENT_QUIT)
            break;
    }
    return true;
}

/* The host program may trap, flush or round in its own way, and must not see the flags that the engine raises. */
bool mncore_feed(Mncore *machine, const char *text, size_t length, const char *name, int first_line,
                 MncoreError *error) {
    fenv_t environment;
    fegetenv(&environment);
    fesetenv(FE_DFL_ENV);
    bool ran = run_text(machine, text, length, (SourceLine){.name = name, .number = first_line}, error);
    fesetenv(&environment);
    return ran;
}

static bool begin_host_transfer(Mncore *machine, size_t address, size_t count, bool writes, MncoreError *error) {
    if (address > PDM_LONG_WORDS || count > PDM_LONG_WORDS - address)
        return fail(error, "the host's transfer goes past the end of the PDM");
    Fault fault;
    Region region = {PLACE_PDM, 1, (uint32_t)address, (uint32_t)count};
    if (count && !pending_check(&machine->pending, region, writes, "the host", NULL, &fault))
        return fail(error, fault.text);
    timing_host_transfer(&machine->timing, count * sizeof(uint64_t));
    return true;
}

bool mncore_write_pdm(Mncore *machine, size_t address, const uint64_t *values, size_t count, MncoreError *error) {
    if (!begin_host_transfer(machine, address, count, true, error))
        return false;
    if (machine->engine && count)
        memcpy(engine_host_pdm(machine->engine) + address, values, count * sizeof *values);
    return true;
}

bool mncore_read_pdm(Mncore *machine, size_t address, uint64_t *values, size_t count, MncoreError *error) {
    if (!begin_host_transfer(machine, address, count, false, error))
        return false;
    if (machine->engine && count)
        memcpy(values, engine_host_pdm(machine->engine) + address, count * sizeof *values);
    else if (count)
        memset(values, 0, count * sizeof *values);
    return true;
}

MncoreCounters mncore_counters(const Mncore *machine) {
    MncoreCounters all = machine->timing.counters;
    all.seconds = (double)all.cycles / machine->timing.hertz;
    if (machine->options.mode != MNCORE_FAST)
        return all;
    return (MncoreCounters){.steps = all.steps, .mau_steps = all.mau_steps, .nop_steps = all.nop_steps, .mvs = all.mvs};
}

const MncoreInterface mncore_interface_1 = {mncore_open,      mncore_close,    mncore_feed,
                                            mncore_write_pdm, mncore_read_pdm, mncore_counters};
