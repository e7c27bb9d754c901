/* What the profile adds up for each kernel, and for each place that copies, waits or communicates. */
#ifndef ACCC_RUNTIME_CORE_PROFILE_RECORDS_H
#define ACCC_RUNTIME_CORE_PROFILE_RECORDS_H

#include "runtime/core/profile/model_cost.h"
#include "runtime/core/support/failure.h"
#include "runtime/core/support/interval_map.h"
#include "runtime/core/targets.h"

typedef enum RecordKind {
    RECORD_KERNEL,
    RECORD_TRANSFER,
    RECORD_UPKEEP, /* What the runtime does on a device for itself, such as attaching pointers. */
    RECORD_WAIT,   /* The program asks for it. */
    RECORD_IMPLIED_WAIT,
    RECORD_COMMUNICATION,
    RECORD_KIND_COUNT
} RecordKind;

typedef enum Direction { TO_DEVICE, TO_HOST } Direction;

typedef enum TransferCause { BY_CLAUSE, BY_DEFAULT, BY_UPDATE, BY_FIRSTPRIVATE, BY_ROUTINE } TransferCause;

typedef struct LaunchShape {
    AcccInt gangs;
    int workers, vector_length;
} LaunchShape;

typedef struct Record {
    struct Record *next;
    Interval line; /* Finds the few records that are worth comparing by name. */
    struct Record *next_on_line;
    RecordKind kind;
    const Target *target;   /* NULL for communication. */
    const Context *context; /* The first of the target's devices on which it happened. */
    char *file, *name;      /* Copies, since the kernel's library may be gone at exit. */
    AcccInt count, bytes;
    double seconds, longest;

    /* Of a kernel. */
    LaunchShape shape, widest_shape; /* The first is that of the last launch. */
    int sequential_line;             /* That of its first loop if none of them is parallel; else 0. */
    ModelSum model;

    /* Of a transfer. */
    TransferCause cause;
    uintptr_t first_address;
    AcccInt passes[2]; /* By direction, how often the bytes at that address have moved. */
    AcccInt pieces;    /* Stretches of adjacent bytes. */
} Record;

/* Starts zeroed. */
typedef struct Records {
    Record *first[RECORD_KIND_COUNT], *last[RECORD_KIND_COUNT]; /* In the order in which they first happened. */
    IntervalMap by_line[RECORD_KIND_COUNT];
} Records;

/* Adds the record if it is new. `context` may be NULL. */
Record *records_find(Records *records, RecordKind kind, const Context *context, Place place, const char *name);
void record_add_seconds(Record *record, double seconds);
Place record_place(const Record *record);

/* Those whose kind has a bit in `kinds`, the slowest first. The caller frees the array. */
const Record **records_by_cost(const Records *records, unsigned kinds, int *count);

#endif
