#include "backends/common/printer.h"

void print_parameters(Printer *printer, const IrFunction *function) {
    int count = function->fixed_parameters ? function->fixed_parameters : function->parameters.count;
    for (int i = 0; i < count && i < function->parameters.count; i++)
        print(printer, "%s%s", i ? ", " : "", variable_declaration(printer, function->parameters.items[i]));
    print(printer, "%s", function->fixed_parameters ? ", ..." : count ? "" : "void");
}

void print_gang_function(Printer *printer, const IrFunction *kernel) {
    print_line_marker(printer, kernel->loc);
    print(printer, "ACCC_ROUTINE void %s_gang(", kernel->name);
    print_parameters(printer, kernel);
    print(printer, ", long accc_gang) {\n");
    print_block(printer, kernel->body);
    print(printer, "}\n\n");
    print_line_marker(printer, kernel->loc);
}

static void print_head(Printer *printer, const IrFunction *routine) {
    print(printer, "%s %s %s(", routine->body ? "ACCC_ROUTINE" : "extern",
          type_spelling(printer, routine->result, routine->result_space), function_name(printer, routine));
    print_parameters(printer, routine);
    print(printer, ")");
}

void print_functions(Printer *printer, const IrModule *module) {
    if (module->target->is_checked)
        print_sites(printer, module);
    LIST_FOR (routine, module->routines) {
        print_head(printer, routine);
        if (!routine->body) {
            print(printer, " __asm__(");
            print_string(printer, routine->name);
            print(printer, ")");
        }
        print(printer, ";\n");
    }
    LIST_FOR (routine, module->routines) {
        if (!routine->body)
            continue;
        print(printer, "\n");
        print_line_marker(printer, routine->loc);
        print_head(printer, routine);
        print(printer, " {\n");
        print_block(printer, routine->body);
        print(printer, "}\n");
    }
    LIST_FOR (kernel, module->kernels) {
        print(printer, "\n");
        printer->dialect->print_kernel(printer, kernel);
    }
}
