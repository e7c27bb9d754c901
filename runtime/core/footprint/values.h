/* The values that a footprint's terms take while each loop counter stays in a range. */
#ifndef ACCC_RUNTIME_CORE_FOOTPRINT_VALUES_H
#define ACCC_RUNTIME_CORE_FOOTPRINT_VALUES_H

#include "runtime/include/accc_footprint_abi.h"

#include <stdbool.h>

/* It holds every integer of 64 bits and every double exactly. */
typedef long double Exact;

/* How a term depends on the counters. */
typedef enum Degree { DEGREE_CONSTANT, DEGREE_LINEAR, DEGREE_OTHER } Degree;

enum { NO_COUNTER = -1 };

typedef struct Values {
    Exact least, most;
    Degree degree;
    int culprit;    /* The counter whose range should be split to learn more, or NO_COUNTER. */
    bool is_urgent; /* It may wrap or needs a load, so no other split helps until the culprit's has. */
} Values;

Values values_of_type(int type);
bool values_are_one(Values values);

/* For the operations from ACCC_TERM_CONVERT to ACCC_TERM_AND. One with a single operand gets it twice. */
Values values_after(int operation, int type, Values left, Values right);
Values values_chosen(Values condition, Values first, Values second);

/* Rounds towards zero. The magnitude must be below 2^64. */
Exact whole_part(Exact value);

#endif
