/* The renderer's cursor, and the small pieces that it inserts. */
#include "backends/pezy/instrument/render/renderer.h"

#include <string.h>

/* Pragmas such as `unroll` must stand directly before a loop, which they no longer may. Only `pack` changes results. */
static bool is_hint(const char *line) {
    static const char pragma[] = "#pragma ", pack[] = "#pragma pack";
    return strncmp(line, pragma, strlen(pragma)) == 0 && strncmp(line, pack, strlen(pack)) != 0;
}

void copy_up_to(Renderer *r, size_t end) {
    while (r->at < end) {
        const char *start = r->text + r->at, *newline = memchr(start, '\n', end - r->at);
        size_t length = newline ? (size_t)(newline - start) + 1 : end - r->at;
        if (r->instance && is_hint(start))
            buffer_putc(&r->out, '\n');
        else
            buffer_append(&r->out, start, length);
        r->at += length;
    }
}

void stop_before(Renderer *r, const Node *node) {
    if ((node->begin == node->end || node->begin < r->at) && !r->obstacle.reason)
        r->obstacle = (Obstacle){"this code cannot be rewritten", node->loc};
    copy_up_to(r, node->begin);
}

const char *new_temporary(Renderer *r) {
    return arena_format(r->arena, "accc_pz_%d", ++r->temporary_count);
}

const char *site_of(Renderer *r, Location loc) {
    const char *line = arena_format(r->arena, "%s:%d", loc.file, loc.line);
    char *site = map_get_name(&r->site_of_line, line);
    if (site)
        return site;
    buffer_puts(&r->sites, "    {\"\", ");
    buffer_put_literal(&r->sites, loc.file, strlen(loc.file));
    buffer_printf(&r->sites, ", %d},\n", loc.line);
    site = arena_format(r->arena, "&accc_pz_sites[%d]", r->site_count++);
    map_put_name(r->arena, &r->site_of_line, line, site);
    return site;
}

const Note *find_note(const Renderer *r, const Node *node) {
    static const Note empty;
    const Note *note = map_get(&r->instance->notes, node);
    return note ? note : &empty;
}

bool has_steps(const Renderer *r, const Point *point) {
    return r->is_timed && point->count;
}

void put_steps(Renderer *r, const Point *point) {
    static const char *const macros[] = {[STEP_ISSUE] = "ACCC_PZ_ISSUE",
                                         [STEP_SPECIAL] = "ACCC_PZ_SPECIAL",
                                         [STEP_WAIT] = "ACCC_PZ_WAIT",
                                         [STEP_REARM] = "ACCC_PZ_REARM"};
    if (!r->is_timed)
        return;
    LIST_FOR (step, *point)
        put(r, "%s(%d); ", macros[step.kind], step.count);
}

const char *instance_name(Renderer *r, const Instance *instance) {
    const char *name = instance->function->definition->symbol->name;
    return instance->caller ? arena_format(r->arena, "accc_pz_%s_%d", name, instance->number) : name;
}

void put_variable_record(Renderer *r, const Symbol *variable) {
    const int64_t *offset = map_get(&r->survey->offset_of_variable, variable);
    if (offset && type_size(variable->type) > 0)
        put(r, " ACCC_PZ_VARIABLE(%s, %s, %lld);", new_temporary(r), variable->name, (long long)*offset);
}
