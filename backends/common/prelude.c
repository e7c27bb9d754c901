#include "backends/common/prelude.h"

#include <string.h>

static const char part_marker[] = "/// ";

/* Decides from the last part backwards, so that a part can use those above it. Returns the parts that are kept. */
static const char *needed_parts(Arena *arena, const char *parts, const char *code) {
    if (!parts)
        return "";
    const char *name = parts + strlen(part_marker), *text = strchr(name, '\n') + 1;
    const char *next = strstr(text, part_marker), *kept = needed_parts(arena, next, code);
    name = arena_copy(arena, name, (size_t)(text - 1 - name));
    if (!strstr(kept, name) && !strstr(code, name))
        return kept;
    return arena_format(arena, "%.*s%s", (int)(next ? (size_t)(next - text) : strlen(text)), text, kept);
}

void append_with_prelude(const Dialect *dialect, const char *code, Buffer *out) {
    const char *prelude = arena_format(out->arena, "%s\n%s\n", dialect->prelude, common_prelude);
    const char *parts = strstr(prelude, part_marker);
    buffer_append(out, prelude, (size_t)(parts - prelude));
    buffer_puts(out, needed_parts(out->arena, parts, code));
    buffer_puts(out, code);
}
