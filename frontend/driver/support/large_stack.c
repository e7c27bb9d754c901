#include "frontend/driver/support/large_stack.h"

#include <pthread.h>
#include <signal.h>
#include <stdbool.h>
#include <sys/resource.h>

enum { WANTED_STACK = 1 << 30, SMALLEST_STACK = 1 << 23 };

typedef struct Call {
    int (*function)(void *state);
    void *state;
    int result;
} Call;

static void *make_call(void *pointer) {
    Call *call = pointer;
    call->result = call->function(call->state);
    return NULL;
}

/* Under a limit on address space, most of it must be left for the heap. */
static size_t largest_stack(void) {
    struct rlimit limit;
    bool is_limited = getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur / 4 < WANTED_STACK;
    return is_limited ? limit.rlim_cur / 4 : WANTED_STACK;
}

static bool call_on_thread(Call *call, size_t stack_size) {
    pthread_attr_t attributes;
    pthread_t thread;
    pthread_attr_init(&attributes);
    bool has_started = pthread_attr_setstacksize(&attributes, stack_size) == 0 &&
                       pthread_create(&thread, &attributes, make_call, call) == 0;
    pthread_attr_destroy(&attributes);
    if (!has_started)
        return false;
    /* Signals go to the working thread alone, so that it can hold them off. */
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, NULL);
    pthread_join(thread, NULL);
    return true;
}

/* Only the pages of a stack that are touched cost memory. */
int call_on_large_stack(int (*function)(void *state), void *state) {
    Call call = {.function = function, .state = state};
    for (size_t size = largest_stack(); size >= SMALLEST_STACK; size /= 2)
        if (call_on_thread(&call, size))
            return call.result;
    return function(state);
}
