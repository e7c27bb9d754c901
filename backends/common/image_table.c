#include "backends/common/image_table.h"

#include "backends/common/descriptions.h"
#include "backends/targets.h"

/* Weak, since one file may be compiled twice into a program. The linker then takes all from the first object. */
#define SHARED_BY_THE_FILES "__attribute__((weak, visibility(\"hidden\")))"

Printer image_printer(Arena *arena, const TargetFacts *target, bool line_markers) {
    return printer_new(arena, backend_host.dialect, arena_format(arena, "%s%s_", target->name, target->schedule),
                       line_markers);
}

static const char *array_name(Printer *printer, const char *symbol, const char *name) {
    return arena_format(printer->arena, "%s%s_of_%s", printer->prefix, name, symbol);
}

const char *image_array_declaration(Printer *printer, const char *symbol, const char *type, const char *name) {
    return arena_format(printer->arena, SHARED_BY_THE_FILES " const %s %s[]", type, array_name(printer, symbol, name));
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

static void emit_image(const char *symbol, const Image *image, Buffer *definitions, Buffer *rows) {
    const IrModule *module = image->module;
    Printer printer = image_printer(rows->arena, module->target, false);
    BlobList blobs = blobs_with_descriptions(rows->arena, image);
    print(&printer, "extern %s;\n", image_array_declaration(&printer, symbol, "AcccRegion", "regions"));
    print(&printer, "extern %s;\n", image_array_declaration(&printer, symbol, "AcccKernel", "kernels"));
    print_blobs(&printer, blobs);
    print_messages(&printer, module);
    buffer_puts(definitions, printer.code.bytes);
    buffer_printf(rows, "    {\"%s\", \"%s\", %d, %s, %d, %s, %d, %sblobs, %d, %smessages},\n", module->target->name,
                  module->target->schedule, image->is_requested, array_name(&printer, symbol, "regions"),
                  module->kernels.count, array_name(&printer, symbol, "kernels"), blobs.count, printer.prefix,
                  module->messages.count, printer.prefix);
}

void emit_image_table(const char *symbol, const Image *images, int image_count, Buffer *out) {
    Buffer rows = buffer_new(out->arena);
    buffer_puts(out, "#include <accc_kernel_abi.h>\n");
    for (int i = 0; i < image_count; i++)
        emit_image(symbol, &images[i], out, &rows);
    buffer_printf(out, "static const AcccImage images[] = {\n%s};\n", rows.bytes);
    buffer_printf(out, SHARED_BY_THE_FILES " const AcccModule %s = {ACCC_ABI_VERSION, %d, %d, images};\n", symbol,
                  images[0].module->regions.count, image_count);
}
