/* CPU threads with SIMD. The kernels are part of the kernel unit, and the runtime calls each with a range of gangs. */
#include "backends/common/prelude.h"
#include "backends/targets.h"

enum { BASE_VECTOR_SIZE = 16 };

static const char entry_parameters[] = "void *const *parameters, AcccInt first, AcccInt end";

static void print_entry(Printer *printer, const IrFunction *kernel, const char *attributes, const char *name) {
    print(printer, "%sstatic void %s(%s) {\n", attributes, name, entry_parameters);
    print(printer, "    for (AcccInt gang = first; gang < end; gang++)\n        %s_gang(", kernel->name);
    LIST_FOR (parameter, kernel->parameters)
        print(printer, "*(%s *)parameters[%d], ", type_spelling(printer, parameter->type, SPACE_GLOBAL),
              parameter_index);
    print(printer, "gang);\n}\n");
}

/* The gang's function is inlined into an entry for each instruction set, and a last entry chooses among those. */
static void print_versions(Printer *printer, const IrFunction *kernel) {
    int widest = kernel->kernel->vector_size;
    const char *effort = kernel->kernel->has_plain_loop ? "ACCC_VECTORISE " : "";
    print(printer, "ACCC_IN_EACH_VERSION\n"); /* A line marker may follow. */
    print_gang_function(printer, kernel);
    for (int size = BASE_VECTOR_SIZE; size <= widest; size *= 2)
        print_entry(printer, kernel, arena_format(printer->arena, "%sACCC_VERSION_%d ", effort, size),
                    arena_format(printer->arena, "%s_%d", kernel->name, size));
    print(printer, "static void %s(%s) {\n    int size = accc_vector_size();\n    (", kernel->name, entry_parameters);
    for (int size = widest; size > BASE_VECTOR_SIZE; size /= 2)
        print(printer, "size >= %d ? %s_%d : ", size, kernel->name, size);
    print(printer, "%s_%d)(parameters, first, end);\n}\n", kernel->name, BASE_VECTOR_SIZE);
}

static void print_kernel(Printer *printer, const IrFunction *kernel) {
    if (kernel->kernel->vector_size) {
        print_versions(printer, kernel);
        return;
    }
    print_gang_function(printer, kernel);
    print_entry(printer, kernel, "", kernel->name);
}

static const Dialect dialect = {
    .prelude = host_prelude,
    .math_prefix = "__builtin_",
    .has_long_double = true,
    .simd_pragma = "#pragma omp simd",
    .simd_names_reductions = true,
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
    .cache_size = 1 << 19,
    .gang_work = 1 << 15,
#ifdef __x86_64__
    .common_vector_size = 32,
    .widest_vector_size = 64,
#endif
    .smallest_atomic = 1,
    .has_reciprocal_root = true,
};

static bool is_always_there(void) {
    return true;
}

const Backend backend_host = {
    .name = "host", .schedules = {&facts}, .dialect = &dialect, .is_automatic = is_always_there};
