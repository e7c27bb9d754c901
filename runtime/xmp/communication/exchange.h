/* Carries out a plan. */
#ifndef ACCC_RUNTIME_XMP_COMMUNICATION_EXCHANGE_H
#define ACCC_RUNTIME_XMP_COMMUNICATION_EXCHANGE_H

#include "runtime/xmp/communication/plans.h"

typedef struct Exchange {
    const char *name; /* Of the directive. */
    Plan *plan;
    Storage to, from;
    bool may_overlap; /* An element that is written may also be read. */
    bool adds;        /* To the destination, which must be on the host. */
} Exchange;

/* With ACCC_XMP_ASYNC, the last stage is left under way. */
void exchange_run(const Exchange *exchange, Word flags, Word id);

#endif
