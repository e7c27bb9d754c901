#include "backends/mncore/stream.h"

#include <assert.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { TEXT_CAPACITY = 1 << 16, LINE_CAPACITY = 1024, LONGEST_HAZARD = 3 };

struct MnStream {
    MnPort port;
    int pe_count;
    int64_t steps;
    int idle_steps; /* At the end. */
    size_t inbox_sent, inbox_used;
    uint64_t inbox[MN_INBOX_SIZE];
    size_t length;
    char text[TEXT_CAPACITY];
};

void *mn_allocate(size_t count, size_t size) {
    void *memory = calloc(count ? count : 1, size);
    if (!memory) {
        fputs("accc: error: out of memory\n", stderr);
        exit(1);
    }
    return memory;
}

MnStream *mn_stream_open(const MnPort *port, int generation) {
    MnStream *stream = mn_allocate(1, sizeof *stream);
    stream->port = *port;
    stream->pe_count = mn_pe_count(generation);
    stream->idle_steps = LONGEST_HAZARD;
    return stream;
}

void mn_stream_close(MnStream *stream) {
    free(stream);
}

void mn_stream_flush(MnStream *stream) {
    size_t length = stream->length, sent = stream->inbox_sent;
    stream->length = 0;
    stream->inbox_sent = stream->inbox_used;
    if (sent < stream->inbox_used && mn_stream_has_machine(stream))
        stream->port.write_pdm(stream->port.context, MN_INBOX_START + sent, stream->inbox + sent,
                               stream->inbox_used - sent);
    if (length)
        stream->port.feed(stream->port.context, stream->text, length);
}

void mn_stream_line(MnStream *stream, int steps, const char *text, size_t length) {
    assert(length < TEXT_CAPACITY);
    if (stream->length + length >= TEXT_CAPACITY)
        mn_stream_flush(stream);
    memcpy(stream->text + stream->length, text, length);
    stream->length += length;
    stream->text[stream->length++] = '\n';
    stream->steps += steps;
    if (length >= strlen("nop") && memcmp(text, "nop", strlen("nop")) == 0)
        stream->idle_steps += steps;
    else if (steps)
        stream->idle_steps = 0;
}

void mn_stream_printf(MnStream *stream, int steps, const char *format, ...) {
    char line[LINE_CAPACITY];
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    assert(length < LINE_CAPACITY);
    mn_stream_line(stream, steps, line, (size_t)length);
}

void mn_stream_idle(MnStream *stream, int steps) {
    int missing = steps - stream->idle_steps;
    if (missing > 0)
        mn_stream_printf(stream, missing, missing == 1 ? "nop" : "nop/%d", missing);
}

void mn_stream_settle(MnStream *stream) {
    mn_stream_idle(stream, LONGEST_HAZARD);
}

int64_t mn_stream_steps(const MnStream *stream) {
    return stream->steps;
}

int mn_stream_pe_count(const MnStream *stream) {
    return stream->pe_count;
}

bool mn_stream_has_machine(const MnStream *stream) {
    return stream->port.write_pdm != NULL;
}

uint64_t *mn_stream_write_pdm(MnStream *stream, size_t count, size_t *address) {
    assert(count <= MN_INBOX_SIZE);
    if (count > MN_INBOX_SIZE - stream->inbox_used) {
        mn_stream_flush(stream);
        stream->inbox_sent = stream->inbox_used = 0;
    }
    *address = MN_INBOX_START + stream->inbox_used;
    mn_stream_printf(stream, 0, "# The host has written %zu long words at $p%zu@0.", count, *address);
    stream->inbox_used += count;
    return memset(stream->inbox + stream->inbox_used - count, 0, count * sizeof *stream->inbox);
}

void mn_stream_read_pdm(MnStream *stream, size_t address, uint64_t *values, size_t count) {
    mn_stream_printf(stream, 0, "# The host reads %zu long words at $p%zu@0.", count, address);
    mn_stream_flush(stream);
    if (mn_stream_has_machine(stream))
        stream->port.read_pdm(stream->port.context, address, values, count);
    else
        memset(values, 0, count * sizeof *values);
}

void mn_notify(MnStream *stream, const char *format, ...) {
    if (!stream->port.notify)
        return;
    char text[LINE_CAPACITY];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    stream->port.notify(stream->port.context, text);
}

void mn_fail(MnStream *stream, const char *format, ...) {
    char text[LINE_CAPACITY];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    stream->port.fail(stream->port.context, text);
    abort();
}
