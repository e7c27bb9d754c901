#include "simulators/pezy/barriers.h"

void barriers_reject_level(SimProcessor *processor, const AcccSimSite *site, int level) {
    sim_processor_abort(processor, "called " SIM_SITE_FORMAT " with level %d, but the levels are %d to %d",
                        SIM_SITE(site), level, ACCC_PEZY_PE, ACCC_PEZY_CHIP);
}

void barrier_reject_kind(const Barrier *barrier, SimProcessor *processor, const AcccSimSite *site) {
    sim_processor_abort(
        processor, "reached a divergent barrier: it called " SIM_SITE_FORMAT ", while others wait in " SIM_SITE_FORMAT,
        SIM_SITE(site), SIM_SITE(barrier->site));
}

void barriers_describe(const Barriers *barriers, int thread_count, SimError *error) {
    static const char *const names[] = {[ACCC_PEZY_PE] = "PE", "village", "city", "prefecture", "chip"};
    const char *separator = "";
    for (int level = ACCC_PEZY_PE; level <= ACCC_PEZY_CHIP; level++) {
        for (int thread = 0; thread < thread_count; thread += 1 << pezy_level_shift(level)) {
            PezyUnit unit = pezy_unit_of(thread, level, thread_count);
            const Barrier *barrier = &barriers->units[level][unit.number];
            if (!barrier->arrived)
                continue;
            sim_fail_append(error, "%s%d of the %d threads of %s %d wait in " SIM_SITE_FORMAT, separator,
                            barrier->arrived, unit.count, names[level], unit.number, SIM_SITE(barrier->site));
            separator = ", ";
            break;
        }
    }
}
