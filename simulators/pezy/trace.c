#include "simulators/pezy/trace.h"

#include <stdlib.h>
#include <sys/mman.h>

/* Chunks are kept for the next phase, and never go back to the system. A block is one of the host's huge pages. */
enum { BLOCK_SIZE = 2 << 20, CHUNKS_PER_BLOCK = BLOCK_SIZE / sizeof(Chunk), HOST_LINE = 64 };

static void give_back(Trace *trace, Chunk *first, Chunk *last) {
    last->next = trace->spare;
    trace->spare = first;
}

static Chunk *take_chunk(Trace *trace) {
    if (!trace->spare) {
        Chunk *block = aligned_alloc(BLOCK_SIZE, BLOCK_SIZE);
        if (!block)
            return NULL;
        madvise(block, BLOCK_SIZE, MADV_HUGEPAGE);
        for (int i = CHUNKS_PER_BLOCK - 1; i >= 0; i--)
            give_back(trace, &block[i], &block[i]);
    }
    Chunk *chunk = trace->spare;
    trace->spare = chunk->next;
    trace->chunks_in_use++;
    for (size_t at = 0; trace->spare && at < sizeof *chunk; at += HOST_LINE)
        __builtin_prefetch((char *)trace->spare + at, 1);
    return chunk;
}

static void write_into(ThreadTrace *thread, Chunk *chunk) {
    thread->last = chunk;
    thread->write = chunk->events;
    thread->write_end = chunk->events + CHUNK_EVENTS;
}

void trace_rewind(ThreadTrace *thread) {
    write_into(thread, thread->first);
    thread->read = thread->write;
    thread->hash = 0;
}

bool trace_restart(Trace *trace, int thread_count) {
    for (int i = trace->thread_count - 1; i >= 0; i--) {
        ThreadTrace *thread = &trace->threads[i];
        if (thread->last != thread->first)
            give_back(trace, thread->first->next, thread->last);
    }
    trace->chunks_in_use = 0;
    for (trace->thread_count = 0; trace->thread_count < thread_count; trace->thread_count++) {
        ThreadTrace *thread = &trace->threads[trace->thread_count];
        if (!thread->first && !(thread->first = take_chunk(trace)))
            return false;
        trace_rewind(thread);
    }
    trace->chunks_in_use = (size_t)thread_count;
    return true;
}

bool trace_extend(Trace *trace, ThreadTrace *thread) {
    Chunk *chunk = take_chunk(trace);
    if (!chunk)
        return false;
    thread->last->next = chunk;
    write_into(thread, chunk);
    return true;
}

uint64_t trace_hash(const Trace *trace) {
    uint64_t hash = (uint64_t)trace->thread_count;
    for (int i = 0; i < trace->thread_count; i++)
        hash = trace_mix(hash, trace->threads[i].hash);
    return hash;
}

void trace_drop_first_chunk(Trace *trace, ThreadTrace *thread) {
    Chunk *chunk = thread->first;
    thread->first = chunk->next;
    thread->read = thread->first->events;
    give_back(trace, chunk, chunk);
    trace->chunks_in_use--;
}
