/* The passes recurse over trees, and so need more stack than a process starts with. */
#ifndef ACCC_FRONTEND_DRIVER_SUPPORT_LARGE_STACK_H
#define ACCC_FRONTEND_DRIVER_SUPPORT_LARGE_STACK_H

/* Returns what `function` returns. Signals reach only that call from then on. */
int call_on_large_stack(int (*function)(void *state), void *state);

#endif
