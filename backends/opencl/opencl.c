/* OpenCL C 1.2, which the device's own compiler builds when the program runs. A CPU wants a contiguous block of each
 * loop per work-group and a GPU wants neighbouring work-items on neighbouring elements, so there is an image for each.
 */
#include "backends/common/prelude.h"
#include "backends/targets.h"

#include <dlfcn.h>
#include <string.h>

/* PoCL misplaces the arguments that follow a struct, so complex numbers and long doubles travel as words. NULL for
 * others. */
static const char *carrier_of(const IrType *type) {
    if (type->kind != IR_RECORD && type->kind != IR_F80)
        return NULL;
    return type->size == 8 ? "ulong" : type->size == 16 ? "ulong2" : "ulong4";
}

static void print_unpacking(Printer *printer, const IrVar *parameter) {
    const char *name = variable_name(printer, parameter), *type = type_spelling(printer, parameter->type, SPACE_GLOBAL);
    const char *carrier = carrier_of(parameter->type);
    if (parameter->type->kind == IR_POINTER) {
        print(printer, "    %s%s = (%s)(%s_base + %s_offset);\n", type, name, type, name, name);
    } else if (carrier) {
        print(printer, "    union { %s words; %s value; } %s_both = {%s_words};\n", carrier, type, name, name);
        print(printer, "    %s %s = %s_both.value;\n", type, name, name);
    }
}

static void print_kernel(Printer *printer, const IrFunction *function) {
    const IrKernel *kernel = function->kernel;
    print(printer, "__kernel ");
    if (kernel->workers->kind == IR_CONSTANT && kernel->lanes->kind == IR_CONSTANT)
        print(printer, "__attribute__((reqd_work_group_size(%d, 1, 1))) ", kernel->max_threads);
    print(printer, "void %s(", function->name);
    LIST_FOR (parameter, function->parameters) {
        const char *name = variable_name(printer, parameter);
        print(printer, "%s", parameter_index ? ", " : "");
        if (parameter->type->kind == IR_POINTER)
            print(printer, "__global char *%s_base, long %s_offset", name, name);
        else if (carrier_of(parameter->type))
            print(printer, "%s %s_words", carrier_of(parameter->type), name);
        else
            print(printer, "%s", variable_declaration(printer, parameter));
    }
    print(printer, ") {\n");
    LIST_FOR (parameter, function->parameters)
        print_unpacking(printer, parameter);
    print_block(printer, function->body);
    print(printer, "}\n");
}

static const Dialect dialect = {
    .prelude = opencl_prelude,
    .local_qualifier = "__local ",
    .pointee_qualifiers = {[SPACE_PRIVATE] = "", [SPACE_LOCAL] = "__local ", [SPACE_GLOBAL] = "__global "},
    .barrier = "barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)",
    .math_prefix = "",
    .overloads_math = true,
    .simd_pragma = "#pragma clang loop vectorize(assume_safety)",
    .no_unroll_pragma = "#pragma unroll 1",
    .unroll_pragma = "#pragma unroll",
    .print_kernel = print_kernel,
};

static const char *const device_names[] = {"opencl", NULL};

static const TargetFacts gpu_facts = {
    .name = "opencl",
    .schedule = "gpu",
    .device_names = device_names,
    .device_type = 16,
    .max_threads = 256,
    .threads_per_unit = 2048,
    .has_cheap_gangs = true,
    .transaction_size = 128,
    .local_memory_size = 1 << 15,
    .has_stages = true,
    .private_size_limit = 1 << 12,
    .smallest_atomic = 4,
};

static const TargetFacts cpu_facts = {
    .name = "opencl",
    .schedule = "cpu",
    .device_names = device_names,
    .device_type = 16,
    .max_threads = 1,
    .threads_per_unit = 4,
    .private_size_limit = 1 << 14,
    .cache_size = 1 << 19,
    .gang_work = 1 << 17,
    .smallest_atomic = 4,
};

static bool loader_is_installed(void) {
    void *loader = dlopen("libOpenCL.so.1", RTLD_LAZY | RTLD_LOCAL);
    if (loader)
        dlclose(loader);
    return loader != NULL;
}

static bool build(Toolchain *toolchain, const char *device_code, BlobList *blobs) {
    const char *source = arena_format(toolchain->arena, "#pragma OPENCL FP_CONTRACT %s\n%s",
                                      toolchain->contracts_fma ? "ON" : "OFF", device_code);
    const char *options =
        toolchain->fast_math ? "-w -cl-fast-relaxed-math" : "-w -cl-fp32-correctly-rounded-divide-sqrt";
    LIST_PUSH(toolchain->arena, *blobs,
              ((Blob){.format = "opencl-source", .options = options, .bytes = source, .size = strlen(source)}));
    return true;
}

const Backend backend_opencl = {.name = "opencl",
                                .schedules = {&gpu_facts, &cpu_facts},
                                .dialect = &dialect,
                                .is_automatic = loader_is_installed,
                                .build = build};
