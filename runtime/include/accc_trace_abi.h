/* Lets a library put its communication on the timeline of ACCC_TRACE, and in the table of ACCC_PROFILE. Both calls do
 * nothing when neither variable is set. */
#ifndef ACCC_TRACE_ABI_H
#define ACCC_TRACE_ABI_H

/* Before the operation. */
double accc_trace_begin(void);

/* After it, on the same thread. The texts are copied. `file` may be null, and `bytes` 0. */
void accc_trace_communication(double begin, const char *name, const char *file, int line, long long bytes);

#endif
