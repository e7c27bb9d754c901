/* An array from the C library's allocator, to the device and back, from plain OpenACC directives.
 *     transfer [ELEMENTS [TRIPS [to|from]]]      The word says which way is timed. */
#include "common/transfer_problem.h"

static TripSeconds round_trip(int n, double *array) {
    TripSeconds seconds;
    double start = wall_seconds();
#pragma acc enter data copyin(array[:n])
    seconds.to_device = wall_seconds() - start;

#pragma acc parallel loop present(array[:n])
    for (int i = 0; i < n; i++)
        array[i] += 1;

    start = wall_seconds();
#pragma acc exit data copyout(array[:n])
    seconds.to_host = wall_seconds() - start;
    return seconds;
}

int main(int argc, char **argv) {
    return transfer_main(argc, argv, round_trip);
}
