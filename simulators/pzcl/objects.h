/* What PZCL's handles point to. Live objects are registered, so a stale or made-up handle is an error and no crash. */
#ifndef ACCC_SIMULATORS_PZCL_OBJECTS_H
#define ACCC_SIMULATORS_PZCL_OBJECTS_H

#include "simulators/pezy/pezy.h"

/* The library exports what this declares, and nothing else. */
#pragma GCC visibility push(default)
#include "simulators/include/pzcl/pzcl.h"
#pragma GCC visibility pop

typedef struct ObjectKind {
    size_t size;
    pzcl_int invalid_status;
    void (*finalize)(void *object); /* May be NULL. */
} ObjectKind;

/* The first member of every object that counts references. */
typedef struct Object {
    const ObjectKind *kind;
    struct Object *owner; /* Kept alive by this one. NULL for a context. */
    struct PzclContext *context;
    long references;
} Object;

typedef struct PzclContext {
    Object object;
    pzcl_device_id device;
    SimMemory *memory;
    uint64_t seed;
    bool is_timed;
    _Atomic Cycles clock; /* Of the model: what its commands have taken. */
    void (*notify)(const char *text, const void *details, size_t details_size, void *user_data);
    void *user_data;
} PzclContext;

typedef struct PzclQueue {
    Object object;
    bool is_profiled;
} PzclQueue;

typedef struct PzclBuffer {
    Object object;
    char *address;
    size_t size;
} PzclBuffer;

typedef struct PzclProgram {
    Object object;
    PezyProgram binary;
} PzclProgram;

extern const ObjectKind context_kind, queue_kind, buffer_kind, program_kind;

bool platform_is_timed(void);
pzcl_int kernel_set_stack_size(pzcl_kernel kernel, size_t size);
pzcl_int buffer_mark_part(pzcl_mem buffer, size_t offset, size_t size, pzcl_bool is_in_use);

/* Returns a zeroed object with one reference, or NULL when the host's memory is exhausted. */
void *object_create(const ObjectKind *kind, Object *owner);
bool object_is(const void *handle, const ObjectKind *kind);
pzcl_int object_retain(void *handle, const ObjectKind *kind);
pzcl_int object_release(void *handle, const ObjectKind *kind);

/* Ends a function that makes an object. On failure it releases `object`, if there is one, and returns NULL. */
void *object_hand_over(void *object, pzcl_int outcome, pzcl_int *status);

/* Tells the program more than a status can, and returns `status`. `context` may be NULL. */
pzcl_int report(const PzclContext *context, pzcl_int status, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* The last three parameters of a query. */
typedef struct Query {
    size_t capacity;
    void *value;
    size_t *size;
} Query;

pzcl_int query_answer(Query query, const void *value, size_t size);
pzcl_int query_answer_text(Query query, const char *text);
#define ANSWER(query, Type, ...) query_answer(query, (Type[]){__VA_ARGS__}, sizeof((Type[]){__VA_ARGS__}))

#endif
