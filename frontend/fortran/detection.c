/* Tells, without parsing it, whether a file can go to the host compiler as it is. */
#include "frontend/fortran/modules/modules.h"
#include "frontend/fortran/syntax/statements/statement.h"

#include <string.h>
#include <strings.h>

static bool has_sentinel(const char *text, size_t length) {
    const char *end = text + length, *sentinel = "$acc";
    for (const char *at = text; (at = memchr(at, '$', (size_t)(end - at))); at++)
        if ((size_t)(end - at) >= strlen(sentinel) && strncasecmp(at, sentinel, strlen(sentinel)) == 0)
            return true;
    return false;
}

static bool mentions_allocation(LogicalLineList lines) {
    LIST_FOR (line, lines)
        if (strstr(line->text, "allocate"))
            return true;
    return false;
}

static bool may_allocate_declared_variable(Arena *arena, const SourceText *text, const FortranOptions *options) {
    /* Only directives cause messages, and there are none. */
    Diagnostics unused = {.arena = arena};
    LogicalLineList lines = join_lines(&unused, text, options);
    if (!mentions_allocation(lines))
        return false;
    FModules *modules = fortran_modules_new(arena, options);
    LIST_FOR (line, lines) {
        const char *name = scan_module_reached((Scanner){.arena = arena, .options = options, .line = line});
        if (name && module_may_declare_for_device(module_open(modules, name)))
            return true;
    }
    return false;
}

bool fortran_may_have_directives(Arena *arena, const FortranSource *source) {
    if (has_sentinel(source->text, source->length))
        return true;
    SourceText text = source_text_read(arena, source);
    return has_sentinel(text.text.bytes, text.text.length) ||
           may_allocate_declared_variable(arena, &text, &source->options);
}
