/* NVIDIA GPUs. A gang is a block of (lanes, workers) threads. The text is both C and C++: NVRTC compiles it for the
 * GPU, and the host compiler for the SIMT simulator. */
#include "backends/common/prelude.h"
#include "backends/cuda/build.h"
#include "backends/targets.h"

static void print_kernel(Printer *printer, const IrFunction *kernel) {
    print(printer, "ACCC_KERNEL void __launch_bounds__(%d", kernel->kernel->max_threads);
    if (kernel->kernel->gangs_per_unit && kernel->kernel->max_threads == USUAL_GANG)
        print(printer, ", %d", kernel->kernel->gangs_per_unit);
    print(printer, ") %s(", kernel->name);
    print_parameters(printer, kernel);
    print(printer, ") {\n");
    print_block(printer, kernel->body);
    print(printer, "}\n");
}

static const Dialect dialect = {
    .prelude = cuda_prelude,
    .local_qualifier = "__shared__ ",
    .barrier = "__syncthreads()",
    .math_prefix = "",
    .no_unroll_pragma = "#pragma unroll 1",
    .unroll_pragma = "#pragma unroll",
    .print_kernel = print_kernel,
};

static const TargetFacts facts = {
    .name = "cuda",
    .schedule = "",
    .device_names = (const char *const[]){"cuda", "nvidia", NULL},
    .device_type = 5,
    .has_recursion = true,
    .has_generic_pointers = true,
    .max_threads = 1024,
    .warp_size = 32,
    .threads_per_unit = 2048,
    .has_cheap_gangs = true,
    .knows_occupancy = true,
    .reaches_host_memory = true,
    .has_device_fence = true,
    .transaction_size = 128,
    .local_memory_size = 1 << 15,
    .has_stages = true,
    .private_size_limit = 1 << 12,
    .smallest_atomic = 4,
    .has_float_atomic_add = true,
    .has_streaming_loads = true,
    .has_reciprocal_root = true,
};

const Backend backend_cuda = {.name = "cuda",
                              .schedules = {&facts},
                              .dialect = &dialect,
                              .is_automatic = cuda_tools_are_installed,
                              .build = cuda_build};
