#include "frontend/driver/compile/kernels.h"

#include "translator/acc/joins/runs.h"
#include "translator/acc/optimisations.h"
#include "translator/acc/variable_table.h"
#include "translator/mistakes/mistakes.h"

static bool generate(const Driver *driver, const KernelOptions *options, Image *image) {
    CodeRequest request = {.diagnostics = driver->diagnostics,
                           .trusts_types = is_optimisation_on(options->disabled, "strict-aliasing"),
                           .anneals = is_optimisation_on(options->disabled, "anneal"),
                           .contracts_fma = options->contracts_fma};
    return !image->backend->generate || image->backend->generate(&request, image);
}

const AccUnit *kernels_analyse(const Driver *driver, Unit *unit) {
    const KernelOptions *options = &driver->options->kernels;
    bool has_barrier = false;
    LIST_FOR (backend, options->targets.backends)
        has_barrier |= backend->schedules[0]->has_device_barrier;
    AccUnit *acc = acc_analyse(unit);
    if (!acc)
        return NULL;
    acc->is_checked = options->is_checked;
    warn_of_races(acc);
    warn_of_partial_results(acc);
    warn_of_overruns(acc);
    if (has_barrier && !options->is_checked && is_optimisation_on(options->disabled, "merge") &&
        is_optimisation_on(options->disabled, "join"))
        find_joins(acc, options->disabled);
    return acc;
}

/* ACCC_COMPARE runs the host's image beside any other. */
static void describe_variables(const Driver *driver, const AccUnit *acc, AccUnitList others, Image *image) {
    Buffer table = variable_table(acc, others.items, others.count);
    LIST_PUSH(driver->arena, image->blobs, ((Blob){.format = "variables", .bytes = table.bytes, .size = table.length}));
}

/* Adds an image per schedule, or none if the target cannot run the code. */
static bool translate_for(const Driver *driver, Kernels *kernels, const Backend *backend, bool is_requested,
                          TranslateOptions request) {
    /* Local runs need the host's image, so that one can never be left out. */
    bool is_optional = kernels->options->targets.is_automatic && !backend->schedules[0]->is_the_host;
    request.obstacles = is_optional ? OBSTACLE_IS_WARNING : OBSTACLE_IS_ERROR;
    request.is_quiet = !is_requested;
    int first_image = kernels->images.count;
    for (const TargetFacts *const *schedule = backend->schedules; *schedule; schedule++) {
        Image image = {backend, translate(kernels->acc, *schedule, &request), is_requested, {0}};
        if (!image.module || !generate(driver, kernels->options, &image)) {
            if (!is_optional && driver->diagnostics->error_count == 0)
                diag_error(driver->diagnostics, (Location){0}, "%s: cannot make the kernels for the target '%s'",
                           kernels->acc->unit->path, backend->name);
            kernels->images.count = first_image;
            return false;
        }
        if (backend == backends[0])
            describe_variables(driver, kernels->acc, request.others, &image);
        LIST_PUSH(driver->arena, kernels->images, image);
    }
    return true;
}

/* The runtime makes the same choice. */
static const Backend *first_named_device(const Targets *targets) {
    LIST_FOR (backend, targets->backends)
        if (backend != backends[0] && !targets->is_automatic)
            return backend;
    return NULL;
}

bool kernels_translate(const Driver *driver, const AccUnit *acc, const KernelOptions *options, TranslateOptions request,
                       Kernels *kernels) {
    *kernels = (Kernels){.acc = acc, .options = options};
    request.disabled = options->disabled;
    request.answers = &(Map){0};
    request.fast_math = options->fast_math;
    BackendList requested = targets_resolve(driver->arena, &options->targets);
    if (options->is_checked) {
        /* Its one image stands for those of all the targets. */
        translate_for(driver, kernels, checked_backend(driver->arena, first_named_device(&options->targets)), true,
                      request);
        kernels->backends = requested;
        requested = (BackendList){0};
    }
    LIST_FOR (backend, requested)
        if (translate_for(driver, kernels, backend, true, request))
            LIST_PUSH(driver->arena, kernels->backends, backend);
    request.loop_form_dump = request.kernel_form_dump = NULL;
    if (driver->diagnostics->error_count == 0 && !backends_contain(requested, backends[0]))
        translate_for(driver, kernels, backends[0], false, request);
    return driver->diagnostics->error_count == 0;
}
