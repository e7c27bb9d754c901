/* The elements that a region reaches through a pointer, as far as its loops tell before it runs. */
#ifndef ACCC_TRANSLATOR_ACC_SUBSCRIPT_RANGE_H
#define ACCC_TRANSLATOR_ACC_SUBSCRIPT_RANGE_H

#include "translator/acc/range.h"
#include "translator/acc/uses.h"

/* Succeeds only where the bounds are tight: an element too many could lie outside the user's array. So every mention of
 * the pointer must be subscripted, by sums of loop counters times values that the host knows. */
bool range_of_subscripts(Arena *arena, const Node *statement, const Uses *uses, const Use *pointer, Range *range);

#endif
