/* Does on the host what a call of printf in device code asked for. */
#ifndef ACCC_RUNTIME_CORE_COMPUTE_FORMAT_H
#define ACCC_RUNTIME_CORE_COMPUTE_FORMAT_H

#include "runtime/core/device.h"

#include <stdio.h>

typedef unsigned long long Word;

/* `words` are the arguments of a record (see AcccMessageBuffer). Returns how many of the `count` it takes. */
size_t print_message(FILE *out, const AcccMessage *message, const Word *words, size_t count);

#endif
