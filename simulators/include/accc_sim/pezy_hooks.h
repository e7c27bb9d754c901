/* Comes first in PZCL that accc cannot instrument itself. The host compiler's hooks make the events, and they see only
 * accesses and the starts of basic blocks. So each of those stands for some arithmetic, and loads are taken to be
 * needed by the next store or block. ACCC_PZ_IS_TIMED is 0 where accesses are only checked. */
#ifndef ACCC_SIM_PEZY_HOOKS_H
#define ACCC_SIM_PEZY_HOOKS_H

#pragma GCC system_header

#include <pzc_builtin.h>

enum { ACCC_PZ_SLOTS_PER_ACCESS = 1, ACCC_PZ_SLOTS_PER_BLOCK = 3 };

ACCC_PZ_EVENT void accc_pz_hook(const void *address, unsigned long size, unsigned alignment, int is_write) {
    if (!ACCC_PZ_IS_TIMED) {
        accc_pz_locate(address, alignment, is_write, 0);
        return;
    }
    accc_pz_issue(ACCC_PZ_SLOTS_PER_ACCESS);
    if (is_write) {
        accc_pz_use();
        accc_pz_store(address, size, alignment, 0);
    } else {
        accc_pz_load(address, size, alignment, 0);
    }
}

#define ACCC_SIM_ACCESS accc_pz_hook
#include <accc_sim/access_hooks.h>

/* For -fsanitize-coverage=trace-pc. */
ACCC_SIM_HOOK void __sanitizer_cov_trace_pc(void) {
    accc_pz_use();
    accc_pz_issue(ACCC_PZ_SLOTS_PER_BLOCK);
}

#endif
