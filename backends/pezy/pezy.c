/* PEZY-SC, in PZCL that is both C and C++. A gang is a PE and its 8 threads are the lanes. They share one L1 cache, so
 * a barrier within the PE is all that they need. */
#include "backends/common/prelude.h"
#include "backends/pezy/build.h"
#include "backends/targets.h"

/* The stacks leave the end of a PE's local memory to the gang's variables, and part of each is for spilt registers. */
enum { PE_THREADS = 8, LOCAL_MEMORY = 16 * 1024, STACK_SIZE = 1792, SPILLS = 512 };

static void print_gang_call(Printer *printer, const IrFunction *function, const char *gang) {
    print_line(printer, "%s_gang(", function->name);
    LIST_FOR (parameter, function->parameters)
        print(printer, "%s, ", variable_name(printer, parameter));
    print(printer, "%s);\n", gang);
}

/* Gangs are logical: PEs that only pad the launch run none, and others may run several in the same local memory. */
static void print_gang_loop(Printer *printer, const IrFunction *function) {
    const IrKernel *kernel = function->kernel;
    print_line(printer, "for (long gang = get_pid(); gang < %s%s; gang += get_maxpid()) {\n",
               variable_name(printer, kernel->gangs), kernel->has_lanes ? "" : " && get_tid() == 0");
    printer->depth++;
    print_gang_call(printer, function, "gang");
    if (kernel->local_bytes && kernel->has_lanes)
        print_line(printer, "%s;\n", printer->dialect->barrier);
    printer->depth--;
    print_line(printer, "}\n");
}

static void print_kernel(Printer *printer, const IrFunction *function) {
    print_gang_function(printer, function);
    print(printer, "void pzc_%s(", function->name);
    print_parameters(printer, function);
    print(printer, ") {\n");
    printer->depth++;
    if (function->kernel->is_merged)
        print_gang_call(printer, function, "get_pid()");
    else
        print_gang_loop(printer, function);
    print_line(printer, "flush();\n");
    printer->depth--;
    print(printer, "}\n");
}

static const Dialect dialect = {
    .prelude = pezy_prelude,
    .barrier = "__builtin_pz_sync_lv(1)",
    .math_prefix = "",
    .print_kernel = print_kernel,
};

static const TargetFacts facts = {
    .name = "pezy",
    .schedule = "",
    .device_names = (const char *const[]){"pezy", NULL},
    .device_type = 17,
    .has_recursion = true,
    .has_generic_pointers = true,
    .max_threads = PE_THREADS,
    .has_fixed_threads = true,
    .threads_per_unit = 1,
    .has_device_barrier = true,
    .cluster_size = 16,
    .gangs_per_cache = 256,
    .has_slow_transfers = true,
    .has_thread_pairs = true,
    .local_memory_size = LOCAL_MEMORY - PE_THREADS * STACK_SIZE,
    .local_memory_start = (int64_t)PE_THREADS * STACK_SIZE,
    .private_size_limit = 512,
    .stack_limit = STACK_SIZE - SPILLS,
    .smallest_atomic = 4,
};

const Backend backend_pezy = {
    .name = "pezy", .schedules = {&facts}, .dialect = &dialect, .needs_line_markers = true, .build = pezy_build};
