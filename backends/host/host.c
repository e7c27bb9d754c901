/* CPU threads with SIMD. The kernels are part of the kernel unit, and the runtime calls each with a range of gangs. */
#include "backends/common/prelude.h"
#include "backends/targets.h"

static void print_kernel(Printer *printer, const IrFunction *kernel) {
    print_gang_function(printer, kernel);
    print(printer, "static void %s(void *const *parameters, AcccInt first, AcccInt end) {\n", kernel->name);
    print(printer, "    for (AcccInt gang = first; gang < end; gang++)\n        %s_gang(", kernel->name);
    LIST_FOR (parameter, kernel->parameters)
        print(printer, "*(%s *)parameters[%d], ", type_spelling(printer, parameter->type, SPACE_GLOBAL),
              parameter_index);
    print(printer, "gang);\n}\n");
}

static const Dialect dialect = {
    .prelude = host_prelude,
    .math_prefix = "__builtin_",
    .has_long_double = true,
    .simd_pragma = "#pragma omp simd",
    .print_kernel = print_kernel,
};

static const TargetFacts facts = {
    .name = "host",
    .schedule = "",
    .device_names = (const char *const[]){"host", "multicore", NULL},
    .device_type = 2,
    .is_the_host = true,
    .has_long_double = true,
    .has_recursion = true,
    .has_variable_arrays = true,
    .has_generic_pointers = true,
    .max_threads = 1,
    .threads_per_unit = 1,
    .private_size_limit = 1 << 16,
    .smallest_atomic = 1,
};

static bool is_always_there(void) {
    return true;
}

const Backend backend_host = {
    .name = "host", .schedules = {&facts}, .dialect = &dialect, .is_automatic = is_always_there};
