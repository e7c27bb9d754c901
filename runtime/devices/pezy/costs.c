/* Brings what the simulator's commands took into the profile. The SDK's library lacks the extension for that, and the
 * core then reads the host's clock. */
#include "runtime/core/profile.h"
#include "runtime/devices/pezy/pezy.h"
#include "simulators/include/pzcl/accc_costs.h"

static bool is_timed;

static void add_model_cost(const AcccPzclCost *cost) {
    ModelFigure figures[ACCC_PZCL_MAX_FIGURES];
    for (int i = 0; i < cost->figure_count; i++) {
        const AcccPzclFigure *figure = &cost->figures[i];
        figures[i] = (ModelFigure){figure->name, (AcccInt)figure->count, figure->is_share, (AcccInt)figure->whole};
    }
    profile_add_cost(&(ModelCost){(AcccInt)cost->cycles, cost->seconds, cost->is_rough, figures, cost->figure_count});
}

static void note_command(const AcccPzclCost *cost) {
    if (is_timed)
        add_model_cost(cost);
}

bool pezy_watch_costs(void) {
    pfnAcccWatchCommands watch = (pfnAcccWatchCommands)pzcl.GetExtensionFunctionAddress("accc_watch_commands");
    is_timed = profile_is_on() && watch && watch(note_command);
    return is_timed;
}
