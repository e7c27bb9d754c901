#ifndef ACCC_RUNTIME_CORE_SUPPORT_CLOCK_H
#define ACCC_RUNTIME_CORE_SUPPORT_CLOCK_H

/* From some fixed time. Setting the date does not move it. */
double wall_seconds(void);

#endif
