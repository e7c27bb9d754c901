/* Which instruction, memory port and register is taken at each step. The machine's rules on issue and on hazards are
 * all here. Changes go through a journal, so that a placement can be tried and taken back. */
#ifndef ACCC_BACKENDS_MNCORE_CODE_SCHEDULE_TIMETABLE_H
#define ACCC_BACKENDS_MNCORE_CODE_SCHEDULE_TIMETABLE_H

#include "backends/mncore/code/schedule/choices.h"
#include "backends/mncore/code/schedule/program.h"

/* An input comes from a memory, or is forwarded from a unit. */
enum { PE_FORWARDED = PE_MEMORY_COUNT };

enum { PE_GRF_SIZE = 256, PE_MOST_SLOTS = PE_GRF_SIZE / MN_CYCLES, PE_LM_WRITE_STEPS = 2 };

/* What a port is set to, or 0. A slot holds the four cells of a value, and a uniform value takes one long word. */
typedef enum PeSpace {
    PE_UNUSED,
    PE_SLOT,
    PE_UNIFORM,
    PE_PLACE,
    PE_INDEXED_PLACE,
    PE_IMMEDIATE,
    PE_SPACE_COUNT = 8
} PeSpace;
typedef int PeAddress;

static inline PeAddress pe_address(PeSpace space, int number) {
    return number * PE_SPACE_COUNT + (int)space;
}

static inline PeSpace pe_space_of(PeAddress address) {
    return (PeSpace)(address % PE_SPACE_COUNT);
}

static inline int pe_number_of(PeAddress address) {
    return address / PE_SPACE_COUNT;
}

typedef enum PeRole { PE_WHOLE, PE_FIRST_HALF, PE_SECOND_HALF, PE_MOVE } PeRole;

typedef struct PeIssue {
    int task; /* Or 0. Of a move, the task whose value it passes on. */
    int role;
    int sources[PE_INPUT_COUNT];
} PeIssue;

typedef struct PeStep {
    PeIssue issues[PE_UNIT_COUNT];
    PeAddress reads[PE_MEMORY_COUNT], writes[PE_MEMORY_COUNT];
    int writers[PE_MEMORY_COUNT];   /* Units. */
    int is_masked[PE_MEMORY_COUNT]; /* The write is. */
} PeStep;

/* A value keeps the slot of its home until its last use. Any other slot has a spare copy, and can be taken. */
typedef struct PeSlot {
    int task, is_home;
    int written, last_use; /* Steps. */
} PeSlot;

typedef struct PeValue {
    int step;  /* Its last, or for a load that of the store before it. */
    int moved; /* The step of its latest move, or -1. */
    int uses_left;
    int home;
    int slots[PE_MEMORY_COUNT]; /* Where it is, if that slot still says so. */
} PeValue;

typedef struct PeChange {
    int *field;
    int old;
} PeChange;

enum { PE_JOURNAL_SIZE = 256 };

typedef struct PeTimetable {
    const PeProgram *program;
    const PeChoices *choices;
    PeStep *steps;
    int length; /* The steps from here on are empty. */
    PeValue *values;
    PeSlot slots[PE_MEMORY_COUNT][PE_MOST_SLOTS];
    int slot_counts[PE_MEMORY_COUNT], home_counts[PE_MEMORY_COUNT], next_slots[PE_MEMORY_COUNT];
    int uniform_counts[PE_MEMORY_COUNT]; /* The first so many lie after the slots. */
    PeChange journal[PE_JOURNAL_SIZE];
    int change_count;
} PeTimetable;

PeTimetable *pe_timetable_new(Arena *arena, const PeProgram *program, int most_steps);
void pe_timetable_clear(PeTimetable *table, const PeChoices *choices);

void pe_set(PeTimetable *table, int *field, int value);
/* Takes back the changes since `change_count` had this value. Returns false, for a placement that has failed. */
bool pe_undo(PeTimetable *table, int change_count);

/* If one of these fails, the caller undoes what it may have changed. */
bool pe_claim_unit(PeTimetable *table, int step, PeUnit unit, int task, PeRole role);
bool pe_claim_read(PeTimetable *table, int step, PeMemory memory, PeAddress address);
bool pe_claim_write(PeTimetable *table, int step, PeMemory memory, PeAddress address, PeUnit unit);

/* Has the value that `unit` gives at this step written to a free slot. */
bool pe_keep(PeTimetable *table, int step, PeUnit unit, PeMemory memory, bool is_home);
/* Reads the value, if that memory has it by then. */
bool pe_fetch(PeTimetable *table, int step, PeMemory memory, int task);
/* After the last use of a value its home is free, and is not written at all if it was never read. */
void pe_count_use(PeTimetable *table, int task);

/* The unit that gives the value at this step, or PE_NO_UNIT. */
PeUnit pe_unit_giving(const PeTimetable *table, int step, int task);

/* With the idle steps that the next repetition needs before it reads LM. */
int pe_period(const PeTimetable *table);

static inline PeMemory pe_memory_of(MnBank bank) {
    return bank == MN_LM0 ? PE_LM0 : PE_LM1;
}

static inline bool pe_is_lm(PeMemory memory) {
    return memory == PE_LM0 || memory == PE_LM1;
}

static inline PeAddress pe_address_of_place(const PeTask *access) {
    return pe_address(access->inputs[PE_INDEX_INPUT].task ? PE_INDEXED_PLACE : PE_PLACE, access->place.operand);
}

#endif
