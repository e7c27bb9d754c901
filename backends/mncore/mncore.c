/* MN-Core. An object carries each kernel as an MnKernel, from which the device makes instructions at launch. */
#include "backends/mncore/blob.h"
#include "backends/mncore/flatten/flatten.h"
#include "backends/mncore/preview/preview.h"
#include "backends/targets.h"

static bool generate(const CodeRequest *request, Image *image) {
    IrModule scratch = *image->module;
    MnKernelList kernels = {0};
    LIST_FOR (function, scratch.kernels) {
        MnObstacle obstacle;
        MnKernel *kernel = mn_flatten(&scratch, function, request->trusts_types, &obstacle);
        if (kernel) {
            kernel->anneals = request->anneals;
            kernel->contracts_fma = request->contracts_fma;
            LIST_PUSH(scratch.arena, kernels, kernel);
        } else {
            diag_error(request->diagnostics, obstacle.loc, "target %s: %s", image->backend->name, obstacle.text);
        }
    }
    if (!mn_check_layouts(request->diagnostics, image->module) || kernels.count < scratch.kernels.count)
        return false;
    if (request->diagnostics->shows_info)
        mn_report_launches(request->diagnostics, image->module, kernels);
    Buffer blob = buffer_new(scratch.arena);
    mn_blob_write(kernels, &blob);
    LIST_PUSH(scratch.arena, image->blobs,
              ((Blob){.format = MN_BLOB_FORMAT, .bytes = blob.bytes, .size = blob.length}));
    return true;
}

static bool list(Diagnostics *diagnostics, const Image *image, Buffer *out) {
    MnKernelList kernels;
    const char *fault = mn_blob_read(out->arena, image->blobs.items[0].bytes, image->blobs.items[0].size, &kernels);
    if (fault) {
        diag_error(diagnostics, (Location){0}, "%s", fault);
        return false;
    }
    mn_list_launches(diagnostics, image->module, kernels, out);
    return true;
}

static const TargetFacts facts = {
    .name = "mncore",
    .schedule = "",
    .device_names = (const char *const[]){"mncore", "mn_core", "mn_core2", NULL},
    .device_type = 18,
    .lacks_nan = true,
    .has_generic_pointers = true,
    .is_lockstep = true,
    .deepest_nest = MN_MAX_NEST,
    .max_threads = 4096,
};

const Backend backend_mncore = {.name = "mncore", .schedules = {&facts}, .generate = generate, .list = list};
