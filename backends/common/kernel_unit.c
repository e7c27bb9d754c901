/* The kernel unit: the host's own kernels, the launchers, and those tables of accc_kernel_abi.h that point to them. */
#include "backends/backend.h"
#include "backends/common/image_table.h"
#include "backends/common/prelude.h"
#include "backends/targets.h"

static const char *runtime_call_for(IrSource source) {
    switch (source) {
    case SOURCE_MESSAGES:
        return "accc_messages";
    case SOURCE_LOCK:
        return "accc_atomic_lock";
    case SOURCE_ARRIVALS:
        return "accc_arrival_count";
    default:
        return NULL;
    }
}

static void print_input(Printer *printer, const IrVar *input, int *next_global) {
    const char *name = variable_name(printer, input);
    if (input->type->kind != IR_POINTER) {
        print_line(printer, "%s", variable_declaration(printer, input));
        if (input->source == SOURCE_VALUE)
            print(printer, " = *(%s *)run->values[%d].host", type_spelling(printer, input->type, SPACE_GLOBAL),
                  input->argument);
        print(printer, ";\n");
    } else if (input->source == SOURCE_LAUNCHER) {
        print_line(printer, "AcccPointer %s = {0, 0};\n", name);
    } else if (input->source == SOURCE_SCRATCH) {
        print_line(printer, "ACCC_SCRATCH(%s);\n", name);
    } else if (runtime_call_for(input->source)) {
        print_line(printer, "AcccPointer %s = %s(run);\n", name, runtime_call_for(input->source));
    } else {
        print_line(printer, "AcccPointer %s = run->values[%d].device;\n", name,
                   input->source == SOURCE_GLOBAL ? (*next_global)++ : input->argument);
    }
}

static void print_launcher(Printer *printer, const IrRegion *region, int index) {
    print(printer, "\nstatic void %sregion%d(AcccRun *run) {\n", printer->prefix, index);
    int next_global = region->argument_count;
    printer->depth++;
    LIST_FOR (input, region->inputs)
        print_input(printer, input, &next_global);
    printer->depth--;
    printer->is_launcher = true;
    print_block(printer, region->body);
    printer->is_launcher = false;
    print(printer, "}\n");
}

static const char *constant_name(Printer *printer, const IrVar *global) {
    return arena_format(printer->arena, "constant%d", global->id);
}

static void print_regions(Printer *printer, const char *symbol, const IrModule *module) {
    Map printed = {0};
    LIST_FOR (region, module->regions) {
        print_launcher(printer, region, region_index);
        LIST_FOR (global, region->globals) {
            if (global->global.bytes && !map_get(&printed, global))
                print_bytes(printer, constant_name(printer, global), global->global.bytes, (size_t)global->global.size);
            map_put(printer->arena, &printed, global, global);
        }
    }
    print(printer, "\n%s = {\n", image_array_declaration(printer, symbol, "AcccRegion", "regions"));
    LIST_FOR (region, module->regions) {
        print(printer, "    {%sregion%d, %d, (const AcccRegionGlobal[]){", printer->prefix, region_index,
              region->globals.count);
        LIST_FOR (global, region->globals) {
            print(printer, "{");
            print_string(printer, global->global.key);
            if (global->global.bytes)
                print(printer, ", %s%s, %lld", printer->prefix, constant_name(printer, global),
                      (long long)global->global.size);
            print(printer, "}, ");
        }
        print(printer, "}},\n");
    }
    print(printer, "};\n");
}

static void print_kernels(Printer *printer, const char *symbol, const IrModule *module) {
    print(printer, "%s = {\n", image_array_declaration(printer, symbol, "AcccKernel", "kernels"));
    LIST_FOR (kernel, module->kernels) {
        print(printer, "    {\"%s\", ", kernel->name);
        print_string(printer, kernel->loc.file);
        print(printer, ", %d, %d, (const int[]){", kernel->loc.line, kernel->parameters.count);
        LIST_FOR (parameter, kernel->parameters) {
            if (parameter->type->kind == IR_POINTER)
                print(printer, "ACCC_POINTER_PARAMETER, ");
            else
                print(printer, "%lld, ", (long long)parameter->type->size);
        }
        print(printer, "}, %s, %d},\n", module->target->is_the_host ? kernel->name : "0", kernel->kernel->is_helper);
    }
    print(printer, "};\n");
}

void emit_kernel_unit(const char *symbol, const Image *images, int image_count, bool line_markers, Buffer *out) {
    Buffer code = buffer_new(out->arena);
    for (int i = 0; i < image_count; i++) {
        const IrModule *module = images[i].module;
        Printer printer = image_printer(out->arena, module->target, line_markers);
        if (module->target->is_the_host)
            print_functions(&printer, module);
        print_regions(&printer, symbol, module);
        print_kernels(&printer, symbol, module);
        buffer_printf(&code, "%s%s\n", printer.types.bytes, printer.code.bytes);
    }
    append_with_prelude(backend_host.dialect, code.bytes, out);
}
