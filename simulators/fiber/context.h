/* Saved places of execution, and the switch between them. */
#ifndef ACCC_SIMULATORS_FIBER_CONTEXT_H
#define ACCC_SIMULATORS_FIBER_CONTEXT_H

#include <stddef.h>
#include <stdint.h>

/* swapcontext makes a system call per switch, so it is only the fallback. */
#if defined(__x86_64__) && !defined(ACCC_PORTABLE_FIBERS)
#define FIBER_OWN_SWITCH 1
#else
#include <ucontext.h>
#endif

#if defined(__SANITIZE_ADDRESS__)
#define FIBER_UNDER_ASAN 1
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
#define FIBER_UNDER_ASAN 1
#endif
#endif

/* A zeroed context is ready to save the calling thread's own stack in. */
typedef struct FiberContext {
    uint64_t message; /* For whoever resumes it to set. */
#ifdef FIBER_OWN_SWITCH
    void *stack_pointer;
#else
    ucontext_t machine;
#endif
    void (*entry)(void *argument);
    void *argument;
#ifdef FIBER_UNDER_ASAN
    const void *stack;
    size_t stack_size;
    struct FiberContext *switched_from;
#endif
} FiberContext;

/* Makes the first switch to `context` call `entry`, which never returns. Whatever was on the stack is given up. */
void fiber_context_prepare(FiberContext *context, char *stack, size_t stack_size, void (*entry)(void *argument),
                           void *argument);

/* Returns the message of `from`, when something switches back to it. Fibers share the thread's floating-point modes.
 *
 * After a switch the processor mispredicts the return from each frame that was already on the stack, which costs more
 * than the switch itself. So callers that matter reach this through tail calls, and the message carries their result.
 */
uint64_t fiber_context_switch(FiberContext *from, FiberContext *to);

enum { FIBER_PREFETCHED_LINES = 8 };

/* Both start fetching the frames that a switch to `context` will need. It may be a zeroed one. */

static inline void fiber_context_prefetch_line(const FiberContext *context, int line) {
#ifdef FIBER_OWN_SWITCH
    enum { LINE_SIZE = 64 };
    /* GCC drops a loop that holds nothing but __builtin_prefetch. */
    __asm__ volatile("prefetcht0 (%0)" : : "r"((uintptr_t)context->stack_pointer + (uintptr_t)line * LINE_SIZE));
#else
    (void)context;
    (void)line;
#endif
}

static inline void fiber_context_prefetch(const FiberContext *context) {
    for (int line = 0; line < FIBER_PREFETCHED_LINES / 2; line++)
        fiber_context_prefetch_line(context, line);
}

#endif
