/* The functions that kernels reach move to the end of the file, where all names are declared and where each inlined
 * call can have a copy of its own. A declaration stays in the place of each. */
#include "backends/pezy/instrument/render/render.h"

#include "backends/pezy/instrument/render/renderer.h"

#include <accc_sim/module.h>
#include <ctype.h>
#include <string.h>

static void put_line_marker(Renderer *r, Location loc) {
    put(r, "\n#line %d ", loc.line);
    buffer_put_literal(&r->out, loc.file, strlen(loc.file));
    put(r, "\n");
}

static bool is_name_byte(char byte) {
    return isalnum((unsigned char)byte) || byte == '_';
}

/* Where the head has the name, and not a tag that is spelt alike. A line marker may follow it. */
static size_t find_own_name(const Renderer *r, const Function *function) {
    const char *name = function->definition->symbol->name;
    size_t length = strlen(name), at = function->definition->begin;
    for (; at < function_body(function)->begin; at++) {
        const char *word = r->text + at;
        if (strncmp(word, name, length) != 0 || is_name_byte(word[-1]))
            continue;
        char next = word[length + strspn(word + length, " \t\n")];
        if (next == '(' || next == ')' || next == '#')
            break;
    }
    return at;
}

static void put_head(Renderer *r, const Instance *instance) {
    const Node *definition = instance->function->definition;
    const char *name = definition->symbol->name;
    r->at = definition->begin;
    if (instance->caller)
        put(r, "\nstatic __typeof__(%s) %s;", name, instance_name(r, instance));
    put_line_marker(r, definition->loc);
    if (instance->caller) {
        copy_up_to(r, find_own_name(r, instance->function));
        put(r, "%s", instance_name(r, instance));
        r->at += strlen(name);
    }
    copy_up_to(r, function_body(instance->function)->begin);
}

/* Returns whether it can fit at all. */
static bool put_frame(Renderer *r, const Instance *instance) {
    const Function *function = instance->function;
    bool is_called = !instance->caller && !function->is_kernel;
    long long size = survey_frame_size(r->survey, function) + (is_called ? CALL_STACK : 0);
    if (size || !instance->caller)
        put(r, "ACCC_PZ_FRAME(%s, %lld, %s); ", new_temporary(r), size, site_of(r, function->definition->loc));
    return size <= ACCC_PEZY_LOCAL_MEMORY;
}

static void render_instance(Renderer *r, const Instance *instance) {
    r->instance = instance;
    r->events_of_node = (Map){0};
    put_head(r, instance);
    put(r, "{ ACCC_PZ_BEGIN; ");
    bool fits = put_frame(r, instance);
    for (int flag = 1; r->is_timed && flag <= instance->flag_count; flag++)
        put(r, "ACCC_PZ_FLAG(%d); ", flag);
    /* The host's stack might not hold it either, and that fault would come first and name no line. */
    if (fits)
        render_apart(r, function_body(instance->function));
    put(r, " }\n");
}

static void copy_all_but_moved_bodies(Renderer *r, const Unit *unit) {
    LIST_FOR (node, unit->declarations) {
        const Function *function = node->kind == NODE_FUNCTION ? survey_function(r->survey, node->symbol) : NULL;
        if (!function || !function->is_called)
            continue;
        copy_up_to(r, function_body(function)->begin);
        put(r, ";");
        r->at = node->end;
    }
    copy_up_to(r, unit->text_length);
}

Obstacle render_unit(const Unit *unit, const Survey *survey, InstanceList instances, bool is_timed, Buffer *out) {
    Arena *arena = unit->arena;
    Renderer r = {arena, survey, is_timed, unit->text, .out = buffer_new(arena), .sites = buffer_new(arena)};
    copy_all_but_moved_bodies(&r, unit);
    buffer_printf(out, "%s\n#define ACCC_PZ_IS_TIMED %d\n#include <accc_sim/instrumented.h>\n", r.out.bytes, is_timed);

    r.out = buffer_new(arena);
    LIST_FOR (variable, survey->variables)
        if (variable->is_file_scope)
            put_variable_record(&r, variable);
    /* A copy is listed after the instance that calls it. */
    for (int i = instances.count - 1; i >= 0; i--)
        render_instance(&r, instances.items[i]);
    buffer_printf(out, "static const AcccSimSite accc_pz_sites[] = {\n%s    {0}};\n%s", r.sites.bytes, r.out.bytes);
    return r.obstacle;
}
