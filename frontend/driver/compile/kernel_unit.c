#include "frontend/driver/compile/kernel_unit.h"

#include "frontend/driver/compile/toolchain.h"
#include "frontend/driver/host/kernel_objects.h"
#include "xcodeml/support/errand.h"

/* A C file, which an errand completes and compiles. */
typedef struct Part {
    Driver driver;
    Workspace workspace;
    Kernels *kernels;
    Buffer code;
    const char *object;
    Errand *errand;
} Part;

struct KernelBuild {
    LIST(Part *) parts;
};

static LentToolchain toolchain_for(const Driver *driver, const Kernels *kernels) {
    LentToolchain lent = toolchain_lend(driver->arena, driver->diagnostics, driver->installation, driver->workspace);
    Toolchain *toolchain = &lent.toolchain;
    toolchain->source_path = kernels->acc->unit->path;
    toolchain->contracts_fma = kernels->options->contracts_fma;
    toolchain->fast_math = kernels->options->fast_math;
    toolchain->debug = kernels->options->debug;
    LIST_FOR (architecture, kernels->options->gpu_architectures)
        LIST_PUSH(driver->arena, toolchain->gpu_architectures, architecture);
    return lent;
}

static bool has_device_code(const Kernels *kernels) {
    LIST_FOR (image, kernels->images)
        if (image.backend->build)
            return true;
    return false;
}

static bool build_device_code(const Driver *driver, Kernels *kernels) {
    LentToolchain lent = toolchain_for(driver, kernels);
    for (int i = 0; i < kernels->images.count; i++) {
        Image *image = &kernels->images.items[i];
        if (!image->backend->build)
            continue;
        Buffer device_code = buffer_new(driver->arena);
        backend_emit(image->backend, image->module, kernels->options->debug || image->backend->needs_line_markers,
                     &device_code);
        if (!image->backend->build(&lent.toolchain, device_code.bytes, &image->blobs))
            return false;
    }
    return true;
}

static void append_image_table(const Kernels *kernels, Buffer *code) {
    emit_image_table(acc_module_symbol(kernels->acc), kernels->images.items, kernels->images.count, code);
}

static bool compile_image_table(void *state, Buffer *unused) {
    (void)unused;
    Part *part = state;
    if (!build_device_code(&part->driver, part->kernels))
        return false;
    append_image_table(part->kernels, &part->code);
    return compile_kernel_unit(&part->driver, &part->code, part->kernels->options, part->object);
}

static bool compile_unit(void *state, Buffer *unused) {
    (void)unused;
    Part *part = state;
    const Kernels *kernels = part->kernels;
    if (!kernels)
        return compile_kernel_unit(&part->driver, &part->code, &part->driver.options->kernels, part->object);
    emit_kernel_unit(acc_module_symbol(kernels->acc), kernels->images.items, kernels->images.count,
                     kernels->options->debug, &part->code);
    if (!has_device_code(kernels))
        append_image_table(kernels, &part->code);
    kernels_append_target_list(&kernels->options->targets, &part->code);
    return compile_kernel_unit(&part->driver, &part->code, kernels->options, part->object);
}

static void start_part(const Driver *driver, Kernels *kernels, Buffer code, ErrandWork *work, KernelBuild *build) {
    Part *part = ARENA_NEW(driver->arena, Part);
    *part = (Part){.driver = *driver,
                   .workspace = workspace_branch(driver->workspace),
                   .kernels = kernels,
                   .code = code,
                   .object = workspace_path(driver->workspace, "kernels.o")};
    part->driver.workspace = &part->workspace;
    part->errand = errand_start(driver->diagnostics, work, part);
    LIST_PUSH(driver->arena, build->parts, part);
}

KernelBuild *kernels_start(const Driver *driver, Kernels *kernels, Buffer unit) {
    KernelBuild *build = ARENA_NEW(driver->arena, KernelBuild);
    if (kernels && has_device_code(kernels))
        start_part(driver, kernels, buffer_new(driver->arena), compile_image_table, build);
    start_part(driver, kernels, unit, compile_unit, build);
    return build;
}

bool kernels_finish(KernelBuild *build, StringList *objects) {
    bool is_good = true;
    LIST_FOR (part, build->parts) {
        if (is_good)
            is_good = errand_finish(part->errand, NULL);
        else
            errand_discard(part->errand);
        LIST_PUSH(part->driver.arena, *objects, part->object);
    }
    return is_good;
}

void kernels_discard(KernelBuild *build) {
    LIST_FOR (part, build->parts)
        errand_discard(part->errand);
}

void kernels_append_target_list(const Targets *targets, Buffer *unit) {
    if (!targets->is_automatic)
        buffer_printf(unit,
                      "void accc_name_targets(const char *) __attribute__((weak));\n"
                      "__attribute__((constructor(101))) static void accc_pass_targets(void) {\n"
                      "    if (accc_name_targets)\n        accc_name_targets(\"%s\");\n}\n",
                      backends_spell(unit->arena, targets->backends));
}
