/* Brings what the simulator's commands took into the profile, also those of a program that calls PZCL itself. The
 * SDK's library lacks the extension for that, and the core then reads the host's clock. */
#include "runtime/core/context.h"
#include "runtime/core/profile/profile.h"
#include "runtime/devices/pezy/pezy.h"

static bool is_timed;
static _Atomic(pzcl_context) own_contexts[MAX_DEVICES];

void pezy_note_own_context(int number, pzcl_context context) {
    own_contexts[number] = context;
}

static bool is_own(pzcl_context context) {
    for (int number = 0; number < MAX_DEVICES; number++)
        if (own_contexts[number] == context)
            return true;
    return false;
}

static void add_model_cost(const AcccPzclCost *cost) {
    ModelFigure figures[ACCC_PZCL_MAX_FIGURES];
    for (int i = 0; i < cost->figure_count; i++) {
        const AcccPzclFigure *figure = &cost->figures[i];
        figures[i] = (ModelFigure){figure->name, (AcccInt)figure->count, figure->is_share, (AcccInt)figure->whole};
    }
    profile_add_cost(&(ModelCost){(AcccInt)cost->cycles, cost->seconds, cost->is_rough, figures, cost->figure_count});
}

/* A PE stands for a gang. */
static Activity report_direct_command(const AcccPzclCost *cost) {
    const Context *context = target_devices(target_of_type(acc_device_pezy))->contexts;
    profile_note_device(context);
    if (cost->command == ACCC_PZCL_TO_DEVICE || cost->command == ACCC_PZCL_TO_HOST)
        return report_transfer(context, ACCC_ASYNC_SYNC,
                               &(Transfer){.name = "buffer",
                                           .direction = cost->command == ACCC_PZCL_TO_DEVICE ? TO_DEVICE : TO_HOST,
                                           .cause = BY_ROUTINE,
                                           .size = cost->size,
                                           .pieces = 1});
    if (cost->command != ACCC_PZCL_LAUNCH)
        return (Activity){0};
    AcccKernel kernel = {.name = cost->kernel, .file = cost->file ? cost->file : cost->kernel, .line = cost->line};
    DeviceLaunch launch = {
        .kernel = &kernel, .gangs = (AcccInt)cost->size / PE_THREADS, .workers = 1, .vector_length = PE_THREADS};
    return report_launch(context, ACCC_ASYNC_SYNC, NULL, &launch);
}

static void note_direct_command(const AcccPzclCost *cost) {
    Activity activity = report_direct_command(cost);
    profile_set_activity(activity);
    if (is_timed)
        add_model_cost(cost);
    else
        profile_add_seconds(activity, profile_clock() - cost->seconds, cost->seconds);
    profile_set_activity((Activity){0});
}

static void note_command(const AcccPzclCost *cost) {
    if (!is_own(cost->context))
        note_direct_command(cost);
    else if (is_timed)
        add_model_cost(cost);
}

bool pezy_watch_costs(void) {
    pfnAcccWatchCommands watch = (pfnAcccWatchCommands)pzcl.GetExtensionFunctionAddress("accc_watch_commands");
    is_timed = profile_is_on() && watch && watch(note_command);
    return is_timed;
}
