/* The MN-Core simulator, as its host sees it: a PDM to read and write, and a stream of assembly text to feed.
 *
 * Link accc_mncore_simulator and call the functions, or load MNCORE_LIBRARY and look up MNCORE_INTERFACE_SYMBOL.
 * One thread at a time may use a machine.
 *
 * The first generation's instruction set is not published. It is modelled as MN-Core 2 with four L2Bs in each of the
 * four groups, and with the same memories. So `@g.l`, `@.l` and the `c` of debug statements count to 3, and $l2bid is
 * 4g + l. `mvb` and `mvr` reach all 16 L2BMs, and `mvb2` and `mvr2` all four of a group. `mvd` deals a PDM to the 16
 * in runs of 16 long words: address w of L2B n pairs with 256(w/16) + 16n + w%16 of the PDM. */
#ifndef ACCC_SIMULATORS_MNCORE_MNCORE_H
#define ACCC_SIMULATORS_MNCORE_MNCORE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#define MNCORE_LIBRARY "libmncore.so.1"
#define MNCORE_INTERFACE_SYMBOL "mncore_interface_1"

enum { MNCORE_PDM_LONG_WORDS = 1 << 19 };

typedef struct Mncore Mncore;

typedef enum MncoreMode {
    MNCORE_TIMED, /* Checks, computes and counts cycles. */
    MNCORE_FAST,  /* Checks and computes. The counters of cycles stay 0. */
    MNCORE_CHECK, /* Checks and counts cycles, but computes and dumps nothing. */
} MncoreMode;

typedef struct MncoreOptions {
    int generation; /* 1 (8192 PEs) or 2 (4096 PEs) */
    MncoreMode mode;
    bool flat;          /* Allows an address per cycle, as in $lm[0,6,2,40]. */
    int buffer_packets; /* The size of the instruction buffer, or 0 for the model's. */
    FILE *dumps;        /* Where `d get` prints, or NULL. */
    bool instant_mvs;   /* As in PFN's emulator, an MV needs no step before it and no `wait` after it. */
} MncoreOptions;

/* For a fault in the text: "name:line:column: error: why", the line, and a caret. No newline ends it. */
typedef struct MncoreError {
    char text[2048];
} MncoreError;

/* Totals since the machine was opened. `cycles` is four per step, plus the four kinds of waiting. */
typedef struct MncoreCounters {
    uint64_t cycles;
    uint64_t steps;
    uint64_t mau_steps;          /* Those of the steps that do MAU arithmetic. */
    uint64_t nop_steps;          /* Those that are `nop`. */
    uint64_t mvs;                /* MV statements. */
    uint64_t mv_wait_cycles;     /* In `wait`. */
    uint64_t padding_cycles;     /* In empty steps that fill a packet, where MVs follow each other closely. */
    uint64_t host_wait_cycles;   /* While the host reads or writes the PDM. */
    uint64_t refill_wait_cycles; /* With an empty instruction buffer. */
    uint64_t refills;
    double seconds; /* The cycles, at the machine's clock. */
} MncoreCounters;

/* All memories start as zeros, and cost nothing until they are used. Returns NULL on failure. */
Mncore *mncore_open(const MncoreOptions *options, MncoreError *error);
void mncore_close(Mncore *machine);

/* Appends whole lines to the stream. `name` and `first_line` place them in messages. Hazards, masks, forwarded values
 * and unfinished MVs carry over from the text before; `quit` ends this text alone. The host sends the stream in
 * refills of half the instruction buffer, so a text may have any length, and many short ones cost no more than one
 * long one. After a failure the lines before the faulty one have run, and the rest have not. */
bool mncore_feed(Mncore *machine, const char *text, size_t length, const char *name, int first_line,
                 MncoreError *error);

/* Copy `count` long words to or from group 0's PDM, once the stream has drained; the next text is a new launch. Word 0
 * of a long word is the high half of its uint64_t. It is an error to touch what an MV writes, or to write what it
 * reads, before its `wait`. */
bool mncore_write_pdm(Mncore *machine, size_t address, const uint64_t *values, size_t count, MncoreError *error);
bool mncore_read_pdm(Mncore *machine, size_t address, uint64_t *values, size_t count, MncoreError *error);

MncoreCounters mncore_counters(const Mncore *machine);

/* The functions above, which is all that the shared library exports. */
typedef struct MncoreInterface {
    Mncore *(*open)(const MncoreOptions *options, MncoreError *error);
    void (*close)(Mncore *machine);
    bool (*feed)(Mncore *machine, const char *text, size_t length, const char *name, int first_line,
                 MncoreError *error);
    bool (*write_pdm)(Mncore *machine, size_t address, const uint64_t *values, size_t count, MncoreError *error);
    bool (*read_pdm)(Mncore *machine, size_t address, uint64_t *values, size_t count, MncoreError *error);
    MncoreCounters (*counters)(const Mncore *machine);
} MncoreInterface;

extern const MncoreInterface mncore_interface_1 __attribute__((visibility("default")));

#endif
