/* Many stacks in one reservation of addresses, each above a guard. A stack costs nothing until it is opened, and then
 * only the pages that it touches. */
#ifndef ACCC_SIMULATORS_FIBER_STACKS_H
#define ACCC_SIMULATORS_FIBER_STACKS_H

#include <stdbool.h>
#include <stddef.h>

typedef struct FiberStacks {
    char *base; /* Null until reserved. */
    size_t size;
    size_t guard_size, stride;
} FiberStacks;

typedef struct FiberStack {
    char *base;
    size_t size;
} FiberStack;

/* On failure errno says why, here and in fiber_stacks_open. */
bool fiber_stacks_reserve(FiberStacks *stacks, int count, size_t stack_size);
void fiber_stacks_release(FiberStacks *stacks);

/* Makes a stack usable. It may be opened again once its contents are no longer needed. */
bool fiber_stacks_open(const FiberStacks *stacks, int index, FiberStack *stack);

bool fiber_stacks_is_guard(const FiberStacks *stacks, int index, const void *address);

#endif
