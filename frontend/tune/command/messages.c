#include "frontend/tune/command/messages.h"

#include "xcodeml/support/arena.h"

#include <stdio.h>

void tell(const char *format, ...) {
    Arena arena = {0};
    va_list arguments;
    va_start(arguments, format);
    fprintf(stderr, "accc-tune: %s\n", arena_vformat(&arena, format, arguments));
    va_end(arguments);
    arena_free(&arena);
}

const char *plural(long long count) {
    return count == 1 ? "" : "s";
}
