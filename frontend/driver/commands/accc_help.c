#include "frontend/driver/commands/accc_help.h"

#include "frontend/driver/options/options.h"
#include "translator/acc/optimisations.h"

#include <string.h>

enum { WIDTH = 100, VALUE_COLUMN = 19 };

static const char options[] =
    "Usage: accc [OPTION...] FILE...\n"
    "       accfc [OPTION...] FILE...\n"
    "Compiles and links C and Fortran with OpenACC directives. accfc always links the Fortran libraries.\n"
    "The OpenACC options of GCC and of NVIDIA's compilers are accepted too.\n"
    "Other options go to the host compiler, which ACCC_CC or ACCC_FC names. Default: cc and gfortran.\n"
    "\n"
    "  -target=T[,T...]  Build for these targets. Default: $ACCC_TARGET, else auto\n"
    "  -Minfo            Say what was done with each region and loop, or why not\n"
    "  -fsanitize=acc    Build a program that finds the mistakes in its directives while it runs\n"
    "  -fno-acc-OPT      Turn one optimisation off\n"
    "  -fno-openacc      Ignore all OpenACC directives\n"
    "  -fxmp             Also translate XcalableMP directives, and link MPI\n"
    "  -Werror=accc      Make accc's own warnings errors\n"
    "  -static-libaccc   Put the runtime in the program, so that it runs where there is no accc\n"
    "  --emit=STAGE      Write a stage of the translation as text, and stop\n"
    "  --print-libs      Print the libraries for a link that another driver does\n"
    "  --device-link     Make the object that such a link needs when kernels call other files\n"
    "  --list-devices    Show each target's devices, and what to install for those that are missing\n"
    "  --help            Print a summary of the options\n"
    "  --version         Print the host compiler's version, and then accc's\n"
    "\n"
    "The values are:\n";

static void add_values(Buffer *help, const char *name, StringList values) {
    size_t line_start = help->length;
    buffer_printf(help, "  %-*s", VALUE_COLUMN - 2, name);
    LIST_FOR (value, values) {
        if (help->length - line_start + strlen(value) >= WIDTH) {
            line_start = help->length + 1;
            buffer_printf(help, "\n%*s", VALUE_COLUMN, "");
        }
        buffer_printf(help, " %s", value);
    }
    buffer_putc(help, '\n');
}

const char *accc_help(Arena *arena) {
    Buffer help = buffer_new(arena);
    StringList targets = target_names(arena);
    LIST_PUSH(arena, targets, "auto");
    buffer_puts(&help, options);
    add_values(&help, "T", targets);
    add_values(&help, "STAGE", emit_kind_names());
    add_values(&help, "OPT", optimisation_names());
    return help.bytes;
}
