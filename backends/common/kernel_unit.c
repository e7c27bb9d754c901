/* The kernel unit: the tables of accc_kernel_abi.h, the launchers that they point to, and the host's own kernels. */
#include "backends/backend.h"
#include "backends/common/descriptions.h"
#include "backends/common/prelude.h"
#include "backends/targets.h"

#include <string.h>

enum { BYTES_PER_LINE = 1024 };

static void print_string(Printer *printer, const char *text) {
    if (text)
        buffer_put_literal(&printer->code, text, strlen(text));
    else
        print(printer, "0");
}

static void print_bytes(Printer *printer, const char *name, const char *bytes, size_t size) {
    print(printer, "static const char %s%s[] __attribute__((aligned(16))) = \"\"", printer->prefix, name);
    for (size_t at = 0; at < size; at += BYTES_PER_LINE) {
        print(printer, "\n");
        buffer_put_literal(&printer->code, bytes + at, size - at < BYTES_PER_LINE ? size - at : BYTES_PER_LINE);
    }
    print(printer, ";\n");
}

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

static void print_regions(Printer *printer, const IrModule *module) {
    Map printed = {0};
    LIST_FOR (region, module->regions) {
        print_launcher(printer, region, region_index);
        LIST_FOR (global, region->globals) {
            if (global->global.bytes && !map_get(&printed, global))
                print_bytes(printer, constant_name(printer, global), global->global.bytes, (size_t)global->global.size);
            map_put(printer->arena, &printed, global, global);
        }
    }
    print(printer, "\nstatic const AcccRegion %sregions[] = {\n", printer->prefix);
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

static void print_kernels(Printer *printer, const Image *image) {
    print(printer, "static const AcccKernel %skernels[] = {\n", printer->prefix);
    LIST_FOR (kernel, image->module->kernels) {
        print(printer, "    {\"%s\", ", kernel->name);
        print_string(printer, kernel->loc.file);
        print(printer, ", %d, %d, (const int[]){", kernel->loc.line, kernel->parameters.count);
        LIST_FOR (parameter, kernel->parameters) {
            if (parameter->type->kind == IR_POINTER)
                print(printer, "ACCC_POINTER_PARAMETER, ");
            else
                print(printer, "%lld, ", (long long)parameter->type->size);
        }
        print(printer, "}, %s, %d},\n", image->module->target->is_the_host ? kernel->name : "0",
              kernel->kernel->is_helper);
    }
    print(printer, "};\n");
}

static void print_blobs(Printer *printer, BlobList blobs) {
    LIST_FOR (blob, blobs)
        print_bytes(printer, arena_format(printer->arena, "blob%d", blob_index), blob.bytes, blob.size);
    print(printer, "static const AcccBlob %sblobs[] = {\n", printer->prefix);
    LIST_FOR (blob, blobs) {
        print(printer, "    {\"%s\", %d, ", blob.format, blob.architecture);
        print_string(printer, blob.options ? blob.options : "");
        print(printer, ", %sblob%d, %zu},\n", printer->prefix, blob_index, blob.size);
    }
    print(printer, "};\n");
}

static void print_messages(Printer *printer, const IrModule *module) {
    print(printer, "static const AcccMessage %smessages[] = {\n", printer->prefix);
    LIST_FOR (message, module->messages) {
        print(printer, "    {");
        print_string(printer, message.format);
        print(printer, ", \"%s\", %d},\n", message.arguments, message.is_fatal);
    }
    print(printer, "};\n");
}

static void describe_image(const Image *image, const char *prefix, Buffer *table) {
    const IrModule *module = image->module;
    buffer_printf(table, "    {\"%s\", \"%s\", %d, %sregions, %d, %skernels, %d, %sblobs, %d, %smessages},\n",
                  module->target->name, module->target->schedule, image->is_requested, prefix, module->kernels.count,
                  prefix, image->blobs.count, prefix, module->messages.count, prefix);
}

void emit_kernel_unit(const char *symbol, const Image *images, int image_count, bool line_markers, Buffer *out) {
    Arena *arena = out->arena;
    Buffer code = buffer_new(arena), table = buffer_new(arena);
    for (int i = 0; i < image_count; i++) {
        Image whole = images[i], *image = &whole;
        whole.blobs = blobs_with_descriptions(arena, image);
        const TargetFacts *target = image->module->target;
        Printer printer = printer_new(arena, backend_host.dialect,
                                      arena_format(arena, "%s%s_", target->name, target->schedule), line_markers);
        if (target->is_the_host)
            print_functions(&printer, image->module);
        print_regions(&printer, image->module);
        print_kernels(&printer, image);
        print_blobs(&printer, image->blobs);
        print_messages(&printer, image->module);
        buffer_printf(&code, "%s%s\n", printer.types.bytes, printer.code.bytes);
        describe_image(image, printer.prefix, &table);
    }
    buffer_printf(&code, "static const AcccImage images[] = {\n%s};\n", table.bytes);
    /* Weak, since one file may be compiled twice into a program. */
    buffer_printf(
        &code,
        "__attribute__((weak, visibility(\"hidden\"))) const AcccModule %s = {ACCC_ABI_VERSION, %d, %d, images};\n",
        symbol, images[0].module->regions.count, image_count);
    append_with_prelude(backend_host.dialect, code.bytes, out);
}
