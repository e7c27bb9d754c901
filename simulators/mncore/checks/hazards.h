/* Nothing in the machine interlocks, so a read that comes too soon after a write is an error. So is a read of a
 * forwarded value that is not there. */
#ifndef ACCC_SIMULATORS_MNCORE_CHECKS_HAZARDS_H
#define ACCC_SIMULATORS_MNCORE_CHECKS_HAZARDS_H

#include "simulators/mncore/assembly/fault.h"
#include "simulators/mncore/assembly/statement.h"

/* The ways in and out of the memories. */
typedef enum Path {
    PATH_GRF0,
    PATH_GRF1,
    PATH_T,
    PATH_LM0,
    PATH_LM1,
    PATH_BASE0,
    PATH_BASE1,
    PATH_L1BM_PE,
    PATH_L1BM_L2BM,
    PATH_L1BM_L1BM,
    PATH_L2BM_L1BM,
    PATH_L2BM_MOVE,
    PATH_COUNT,
} Path;

typedef struct Access {
    Path path;
    unsigned cycles, l1bs;
    uint32_t address[CYCLES], length; /* In each cycle. */
    uint32_t size;                    /* Where addresses wrap. */
    uint64_t step;
    long line;
} Access;

/* No rule reaches further back than three steps. */
enum { HAZARD_WINDOW = 4 };

/* Starts as zeros. */
typedef struct Hazards {
    uint64_t step;
    Access writes[PATH_COUNT][HAZARD_WINDOW];
    unsigned closed_cycles[MASK_ENTRIES]; /* In which an entry is 0 whatever the data, since its write was masked. */
    bool forwarded[FORWARDING_UNITS];
    struct {
        Opcode opcode;
        int words; /* 0 while $lbi is empty. */
        int rotation;
    } turnaround;
} Hazards;

bool hazards_check_step(const Hazards *hazards, const Step *step, Fault *fault);
void hazards_record_step(Hazards *hazards, const Step *step, long line);

/* An MV takes no step. */
bool hazards_check_move(const Hazards *hazards, const Move *move, Fault *fault);

/* Whether two ranges meet in a memory of `size` addresses, a power of two, that wraps. */
static inline bool ranges_meet(uint32_t a, uint32_t a_length, uint32_t b, uint32_t b_length, uint32_t size) {
    return ((b - a) & (size - 1)) < a_length || ((a - b) & (size - 1)) < b_length;
}

#endif
