/* Outside any region, an atomic construct is atomic among the program's own threads. */
// targets: host
// options: -pthread
// no-launches
#include "check.h"

#include <pthread.h>

enum { THREADS = 4, ROUNDS = 100000 };

#define BUMP(slot) (slot) += 0.5

static double halves[2];
static int tickets;
static char is_taken[THREADS * ROUNDS];

static void *work(void *unused) {
    for (int i = 0; i < ROUNDS; i++) {
        int ticket;
#pragma acc atomic
        BUMP(halves[i % 2]);
#pragma acc atomic capture
        {
            ticket = tickets;
            tickets = 1 + tickets;
        }
        is_taken[ticket] = 1;
    }
    return unused;
}

int main(void) {
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++)
        CHECK(pthread_create(&threads[i], NULL, work, NULL) == 0);
    for (int i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);
    CHECK_EQUAL(THREADS * ROUNDS / 4, halves[1]);
    for (int i = 0; i < THREADS * ROUNDS; i++)
        CHECK(is_taken[i]);
}
