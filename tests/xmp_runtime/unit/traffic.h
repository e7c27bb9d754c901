/* Counts this rank's messages where they enter MPI, so that the runtime's own account does not matter. */
#ifndef ACCC_TESTS_XMP_TRAFFIC_H
#define ACCC_TESTS_XMP_TRAFFIC_H

typedef struct Traffic {
    long long sent_messages, sent_bytes, received_bytes;
} Traffic;

/* Since the last call. */
Traffic traffic_take(void);

#endif
