#include "runtime/devices/checked/state/lock.h"

#include <pthread.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static _Thread_local int depth;

void checks_lock(void) {
    if (depth++ == 0)
        pthread_mutex_lock(&lock);
}

void checks_unlock(void) {
    if (depth == 1)
        pthread_mutex_unlock(&lock);
    depth--;
}

bool checks_are_locked(void) {
    return depth > 0;
}

/* Before the runtime's own constructor, so that a fork takes this lock after those of the devices, as all else does. */
__attribute__((constructor(101))) static void hold_across_fork(void) {
    pthread_atfork(checks_lock, checks_unlock, checks_unlock);
}
