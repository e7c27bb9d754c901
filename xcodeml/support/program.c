#include "xcodeml/support/program.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char *program_name(void) {
    static const char tool_prefix[] = "accc-";
    const char *name = program_invocation_short_name;
    return strncmp(name, tool_prefix, strlen(tool_prefix)) == 0 ? name : "accc";
}

void program_out_of_memory(void) {
    fprintf(stderr, "%s: error: out of memory\n", program_name());
    exit(1);
}
