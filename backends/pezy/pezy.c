/* PEZY-SC, in PZCL that is both C and C++. A gang is a PE and its 8 threads are the lanes. They share one L1 cache, so
 * a barrier within the PE is all that they need. */
#include "backends/common/prelude.h"
#include "backends/pezy/build.h"
#include "backends/targets.h"

/* Gangs are logical: PEs that only pad the launch skip the body, but reach the flush that makes the stores visible. */
static void print_kernel(Printer *printer, const IrFunction *function) {
    const IrKernel *kernel = function->kernel;
    print_gang_function(printer, function);
    print(printer, "void pzc_%s(", function->name);
    print_parameters(printer, function);
    print(printer, ") {\n    for (long gang = get_pid(); gang < %s%s; gang += get_maxpid())\n        %s_gang(",
          variable_name(printer, kernel->gangs), kernel->has_lanes ? "" : " && get_tid() == 0", function->name);
    LIST_FOR (parameter, function->parameters)
        print(printer, "%s, ", variable_name(printer, parameter));
    print(printer, "gang);\n    flush();\n}\n");
}

static const Dialect dialect = {
    .prelude = pezy_prelude,
    .barrier = "__builtin_pz_sync_lv(1)",
    .math_prefix = "",
    .print_kernel = print_kernel,
};

/* The stacks take all of a PE's local memory, 2 KB each. */
static const TargetFacts facts = {
    .name = "pezy",
    .schedule = "",
    .device_names = (const char *const[]){"pezy", NULL},
    .device_type = 17,
    .has_recursion = true,
    .has_generic_pointers = true,
    .max_threads = 8,
    .has_fixed_threads = true,
    .threads_per_unit = 1,
    .has_device_barrier = true,
    .cluster_size = 16,
    .has_slow_transfers = true,
    .has_thread_pairs = true,
    .gang_cache_lines = 16,
    .private_size_limit = 512,
    .smallest_atomic = 4,
};

const Backend backend_pezy = {
    .name = "pezy", .schedules = {&facts}, .dialect = &dialect, .needs_line_markers = true, .build = pezy_build};
