/* Where the values of local variables matter, in the functions that have directives. */
#ifndef ACCC_TRANSLATOR_ACC_LIFETIMES_H
#define ACCC_TRANSLATOR_ACC_LIFETIMES_H

#include "translator/acc/outline.h"

typedef struct Lifetimes Lifetimes;

const Lifetimes *find_lifetimes(const Outline *outline);

/* Whether a pointer to the variable may exist. */
bool address_may_escape(const Lifetimes *lifetimes, const Symbol *variable);

/* Whether a compute construct may read the value that a scalar has when it starts. */
bool is_read_on_entry(const Lifetimes *lifetimes, const Symbol *variable, const Construct *construct);

/* Whether no value of a scalar can flow into a compute construct or out of it. */
bool is_scratch_in(const Lifetimes *lifetimes, const Symbol *variable, const Construct *construct);

#endif
