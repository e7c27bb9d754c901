#include "frontend/driver/compile/kernel_unit.h"

#include "frontend/driver/compile/toolchain.h"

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

bool kernels_build(const Driver *driver, Kernels *kernels, Buffer *unit) {
    LentToolchain lent = toolchain_for(driver, kernels);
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
