/* Follows the preprocessed text of PZCL that accc cannot instrument itself. The host compiler's hooks make the events,
 * and they see only accesses and the starts of basic blocks. So each of those stands for some arithmetic, and loads are
 * taken to be needed by the next store or block. ACCC_PZ_IS_TIMED is 0 where accesses are only checked. */
#pragma GCC system_header

#include <accc_sim/kernel_table.h>

#define ACCC_SIM_MACHINE "pezy"

enum { ACCC_PZ_SLOTS_PER_ACCESS = 1, ACCC_PZ_SLOTS_PER_BLOCK = 3, ACCC_PZ_CHIP_PES = 1024 };

/* accc-pzcl adds one to the assembly for each call of a hook. */
typedef struct AcccPzCall {
    AcccSimAddress return_address;
    AcccSimSite site;
} AcccPzCall;

extern AcccPzCall __start_accc_calls[] __attribute__((weak, visibility("hidden")));
extern AcccPzCall __stop_accc_calls[] __attribute__((weak, visibility("hidden")));

/* They are in order already, but for the functions that the linker moved. */
ACCC_SIM_BUILTIN __attribute__((constructor)) void accc_pz_sort_calls(void) {
    for (AcccPzCall *next = __start_accc_calls; next < __stop_accc_calls; next++) {
        AcccPzCall call = *next, *place = next;
        for (; place > __start_accc_calls && place[-1].return_address > call.return_address; place--)
            place[0] = place[-1];
        *place = call;
    }
}

ACCC_SIM_INLINE const AcccSimSite *accc_pz_find_site(AcccSimAddress return_address) {
    const AcccPzCall *first = __start_accc_calls;
    for (long count = __stop_accc_calls - first; count > 1; count -= count / 2)
        first += first[count / 2].return_address <= return_address ? count / 2 : 0;
    return first < __stop_accc_calls && first->return_address == return_address ? &first->site : 0;
}

ACCC_SIM_BUILTIN void accc_pz_report(AcccSimAddress at, unsigned long size, unsigned alignment, int is_write,
                                     AcccSimAddress return_address) {
    AcccSimAddress local = at - (AcccSimAddress)accc_sim_port.pezy->local_memory;
    int is_local = local < (AcccSimAddress)ACCC_PZ_CHIP_PES * ACCC_PEZY_LOCAL_MEMORY;
    AcccSimAddress address = is_local ? local % ACCC_PEZY_LOCAL_MEMORY : at;
    const AcccSimSite *site = accc_pz_find_site(return_address);
    accc_pz_issue(ACCC_PZ_SLOTS_PER_ACCESS);
    if (is_write) {
        accc_pz_use();
        accc_sim_port.pezy->store(address, size, alignment, site);
    } else {
        accc_sim_port.pezy->load(address, size, alignment, site);
    }
}

#define ACCC_SIM_ACCESS(address, size, alignment, is_write)                                                    \
    do {                                                                                                       \
        if ((ACCC_PZ_IS_TIMED || !accc_pz_is_plain((AcccSimAddress)address, alignment)) && accc_sim_port.pezy) \
            accc_pz_report((AcccSimAddress)address, size, alignment, is_write,                                 \
                           (AcccSimAddress)__builtin_return_address(0));                                       \
    } while (0)
#include <accc_sim/access_hooks.h>

/* For -fsanitize-coverage=trace-pc. */
ACCC_SIM_HOOK void __sanitizer_cov_trace_pc(void) {
    accc_pz_use();
    accc_pz_issue(ACCC_PZ_SLOTS_PER_BLOCK);
}
