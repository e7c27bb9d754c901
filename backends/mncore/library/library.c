#include "backends/mncore/library/library.h"

#include "backends/mncore/blob.h"
#include "backends/mncore/mapping/launch.h"

#include <stdlib.h>
#include <string.h>

struct MnSession {
    MnStream *stream;
    MnStore *store;
    MnMapper *mapper;
    bool notifies;
};

struct MnProgram {
    Arena arena;
    MnKernelList kernels;
};

static MnSession *open_session(const MnPort *port, int generation) {
    MnSession *session = mn_allocate(1, sizeof *session);
    session->stream = mn_stream_open(port, generation);
    session->store = mn_store_open(session->stream);
    session->mapper = mn_mapper_new(session->store);
    session->notifies = port->notify != NULL;
    return session;
}

static void close_session(MnSession *session) {
    mn_mapper_free(session->mapper);
    mn_store_close(session->store);
    mn_stream_close(session->stream);
    free(session);
}

static uintptr_t checked(MnSession *session, const void *address, size_t size) {
    const MnAllocation *allocation = mn_store_find(session->store, (uintptr_t)address);
    if (!allocation || size > allocation->start + allocation->size - (uintptr_t)address)
        mn_fail(session->stream, "the %zu bytes at %p are not within one allocation of device memory", size, address);
    return (uintptr_t)address;
}

static void *allocate(MnSession *session, size_t size) {
    uintptr_t address = mn_store_allocate(session->store, (int64_t)size);
    mn_stream_flush(session->stream);
    return (void *)address;
}

static void release(MnSession *session, void *address) {
    mn_store_release(session->store, (uintptr_t)address);
    mn_stream_flush(session->stream);
}

static void take_wish(MnSession *session, void *address, const char *name, const long long *extents, int word_count,
                      const long long *words) {
    MnWish wish;
    if (!mn_wish_read(word_count, words, &wish))
        mn_fail(session->stream,
                "the layout of '%s' is not valid: it may have up to %d dimensions, the numbers of l2, l1, mab and pe "
                "must be powers of two, and a shadow's widths must not be negative",
                name, MN_MAX_RANK);
    int64_t sides[MN_MAX_RANK];
    for (int axis = 0; extents && axis < wish.rank; axis++)
        sides[axis] = extents[axis];
    mn_store_wish(session->store, checked(session, address, 1), name, extents ? sides : NULL, &wish);
}

static void write_bytes(MnSession *session, void *to, const void *from, size_t size) {
    mn_store_before_overwrite(session->store, checked(session, to, size), (int64_t)size);
    mn_stream_flush(session->stream);
    memmove(to, from, size);
}

static void read_bytes(MnSession *session, void *to, const void *from, size_t size) {
    mn_store_before_read(session->store, checked(session, from, size), (int64_t)size);
    mn_stream_flush(session->stream);
    memcpy(to, from, size);
}

static void copy_bytes(MnSession *session, void *to, const void *from, size_t size) {
    mn_store_before_read(session->store, checked(session, from, size), (int64_t)size);
    write_bytes(session, to, from, size);
}

static void clear_bytes(MnSession *session, void *address, size_t size) {
    mn_store_clear(session->store, checked(session, address, size), (int64_t)size);
    mn_stream_flush(session->stream);
}

static MnProgram *load(MnSession *session, const void *blob, size_t size, int kernel_count) {
    MnProgram *program = mn_allocate(1, sizeof *program);
    const char *fault = mn_blob_read(&program->arena, blob, size, &program->kernels);
    if (!fault && program->kernels.count != kernel_count)
        fault = "it has the wrong number of kernels";
    if (fault)
        mn_fail(session->stream, "this file's code for MN-Core cannot be used: %s", fault);
    return program;
}

static void unload(MnProgram *program) {
    arena_free(&program->arena);
    free(program);
}

static MnArgument argument_from(IrTypeKind type, const void *parameter) {
    if (type != IR_POINTER)
        return (MnArgument){.value = mn_cell_from_memory(type, parameter)};
    MnPointer pointer;
    memcpy(&pointer, parameter, sizeof pointer);
    return (MnArgument){(uintptr_t)pointer.address, (uintptr_t)pointer.anchor};
}

static void notify_of_launch(MnSession *session, const MnReport *report) {
    Arena arena = {0};
    Buffer text = buffer_new(&arena);
    mn_layout_describe(&report->layout, &text);
    buffer_puts(&text, report->follows_clauses ? ", from the clauses" : ", automatic");
    if (report->passes > 1)
        buffer_printf(&text, "; %lld tiles through DRAM", (long long)report->passes);
    mn_notify(session->stream, "layout %s; %d long words of each PE; %lld steps, %lld of them arithmetic", text.bytes,
              report->long_words, (long long)report->steps, (long long)report->code_steps);
    arena_free(&arena);
}

static int64_t launch(MnSession *session, const MnProgram *program, int number, void *const *parameters) {
    const MnKernel *kernel = program->kernels.items[number];
    MnArgument *arguments = mn_allocate(kernel->parameters.count, sizeof *arguments);
    LIST_FOR (type, kernel->parameters)
        arguments[type_index] = argument_from(type, parameters[type_index]);
    MnReport report = mn_launch(session->mapper, kernel, arguments);
    mn_stream_flush(session->stream);
    free(arguments);
    if (session->notifies && report.passes)
        notify_of_launch(session, &report);
    return report.code_steps;
}

const MnLibrary mn_library_1 = {
    .open = open_session,
    .close = close_session,
    .allocate = allocate,
    .release = release,
    .wish = take_wish,
    .write = write_bytes,
    .read = read_bytes,
    .copy = copy_bytes,
    .clear = clear_bytes,
    .load = load,
    .unload = unload,
    .launch = launch,
};
