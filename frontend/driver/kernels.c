#include "frontend/driver/kernels.h"

#include "frontend/driver/support/files.h"
#include "frontend/driver/support/process.h"
#include "translator/acc/joins/runs.h"
#include "translator/acc/optimisations.h"
#include "translator/acc/variable_table.h"
#include "translator/mistakes/mistakes.h"

typedef struct DriverToolchain {
    Toolchain toolchain; /* First, so that the hooks can find the rest. */
    Workspace *workspace;
} DriverToolchain;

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

static const char *temporary_path(Toolchain *toolchain, const char *name) {
    return workspace_path(((DriverToolchain *)toolchain)->workspace, name);
}

static bool write_file(Toolchain *toolchain, const char *path, const char *bytes, size_t size) {
    return file_write(toolchain->diagnostics, path, bytes, size);
}

static bool run(Toolchain *toolchain, StringList command) {
    if (process_run(toolchain->diagnostics, command, (Redirections){0}) == 0)
        return true;
    diag_error(toolchain->diagnostics, (Location){0}, "%s: '%s' failed to build the device code",
               toolchain->source_path, command.items[0]);
    return false;
}

static DriverToolchain lend_toolchain(const Driver *driver, const Kernels *kernels) {
    Toolchain toolchain = {
        .arena = driver->arena,
        .diagnostics = driver->diagnostics,
        .source_path = kernels->acc->unit->path,
        .bin_dir = driver->installation->bin_dir,
        .include_dir = driver->installation->include_dir,
        .host_compiler = driver->installation->host_compiler,
        .contracts_fma = kernels->options->contracts_fma,
        .fast_math = kernels->options->fast_math,
        .debug = kernels->options->debug,
        .temporary_path = temporary_path,
        .write_file = write_file,
        .run = run,
    };
    LIST_FOR (architecture, kernels->options->gpu_architectures)
        LIST_PUSH(driver->arena, toolchain.gpu_architectures, architecture);
    return (DriverToolchain){.toolchain = toolchain, .workspace = driver->workspace};
}

bool kernels_build(const Driver *driver, Kernels *kernels, Buffer *unit) {
    DriverToolchain lent = lend_toolchain(driver, kernels);
    bool line_markers = kernels->options->debug;
    for (int i = 0; i < kernels->images.count; i++) {
        Image *image = &kernels->images.items[i];
        if (!image->backend->build)
            continue;
        Buffer device_code = buffer_new(driver->arena);
        backend_emit(image->backend, image->module, line_markers || image->backend->needs_line_markers, &device_code);
        if (!image->backend->build(&lent.toolchain, device_code.bytes, &image->blobs))
            return false;
    }
    emit_kernel_unit(acc_module_symbol(kernels->acc), kernels->images.items, kernels->images.count, line_markers, unit);
    kernels_append_target_list(&kernels->options->targets, unit);
    return true;
}

void kernels_append_target_list(const Targets *targets, Buffer *unit) {
    if (!targets->is_automatic)
        buffer_printf(unit,
                      "void accc_name_targets(const char *) __attribute__((weak));\n"
                      "__attribute__((constructor(101))) static void accc_pass_targets(void) {\n"
                      "    if (accc_name_targets)\n        accc_name_targets(\"%s\");\n}\n",
                      backends_spell(unit->arena, targets->backends));
}
