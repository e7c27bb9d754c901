/* What the native kernels share. They call chgthread() only if built with -DCHGTHREAD. */
#ifndef ACCC_BENCHMARKS_PEZY_KERNELS_H
#define ACCC_BENCHMARKS_PEZY_KERNELS_H

#include "local_memory.h"

#include <pzc_builtin.h>

#ifdef CHGTHREAD
#define HIDE_LATENCY() chgthread()
#else
#define HIDE_LATENCY() ((void)0)
#endif

#define SYNC_PE() __builtin_pz_sync_lv(1)

/* Rows of a term from each lane, which the lanes of a PE hand to each other. */
#define TERMS ((double(*)[LANES])FREE_LOCAL_MEMORY)

#define FOR_EACH_ELEMENT(i, count) for (int i = get_pid() * LANES + get_tid(); i < (count); i += get_maxpid() * LANES)

static inline double sum_of_eight(const double *t) {
    return t[0] + t[1] + t[2] + t[3] + t[4] + t[5] + t[6] + t[7];
}

#endif
