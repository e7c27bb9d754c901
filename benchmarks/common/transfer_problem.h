/* An ordinary array's way to the device and back. This is all of the benchmark but the trip. */
#ifndef ACCC_BENCHMARKS_TRANSFER_PROBLEM_H
#define ACCC_BENCHMARKS_TRANSFER_PROBLEM_H

#include "harness.h"

#include <string.h>

typedef struct TripSeconds {
    double to_device;
    double to_host;
} TripSeconds;

/* Copies the array to the device, adds 1 to each element there, and copies it back. */
typedef TripSeconds RoundTrip(int n, double *array);

/* Each trip has a new array, so what a first transfer costs is counted every time. Returns the wrong elements. */
static inline int checked_trip(int n, int number, RoundTrip *round_trip, TripSeconds *seconds) {
    double *array = NEW_ARRAY(double, n);
    for (int i = 0; i < n; i++)
        array[i] = 2.0 * number + i;
    *seconds = round_trip(n, array);
    int wrong = 0;
    for (int i = 0; i < n; i++)
        wrong += array[i] != 2.0 * number + i + 1;
    free(array);
    return wrong;
}

static inline int transfer_main(int argc, char **argv, RoundTrip *round_trip) {
    int n = count_argument(argc, argv, 1, "elements", 20000);
    int trips = count_argument(argc, argv, 2, "trips", 2);
    const char *direction = argc > 3 ? argv[3] : "to";
    if (strcmp(direction, "to") != 0 && strcmp(direction, "from") != 0) {
        fprintf(stderr, "%s: the direction must be 'to' or 'from', not '%s'\n", argv[0], direction);
        return EXIT_FAILURE;
    }
    printf("Transfer: %d doubles, %d trips, timed %s the device\n", n, trips, direction);

    TripSeconds trip;
    long long wrong = checked_trip(n, 0, round_trip, &trip); /* Warms up. */
    double seconds = 0;
    for (int done = 0; done < trips; done++) {
        wrong += checked_trip(n, done + 1, round_trip, &trip);
        seconds += strcmp(direction, "to") == 0 ? trip.to_device : trip.to_host;
    }
    printf("%lld wrong elements\n", wrong);
    return report(1e-9 * sizeof(double) * n * trips / seconds, "GB/s", wrong == 0);
}

#endif
