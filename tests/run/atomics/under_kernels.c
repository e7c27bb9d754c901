/* Integer atomics in loops that the compiler analyses. */
#include "check.h"

int main(void) {
    int bins[4] = {0}, next = 0, tickets[40] = {0};
#pragma acc kernels
    for (int i = 0; i < 40; i++) {
        int ticket;
#pragma acc atomic
        bins[i % 4] += i;
#pragma acc atomic capture
        ticket = next++;
#pragma acc atomic write
        tickets[ticket] = 1;
    }
    CHECK_EQUAL(210, bins[3]);
    CHECK_EQUAL(40, next);
    for (int i = 0; i < 40; i++)
        CHECK_EQUAL(1, tickets[i]);
}
