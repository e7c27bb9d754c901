/* By the specification the owner of an iteration is its executing set, so in a loop on a template xmp_node_num would
 * always give 1. Existing programs write it there to learn which node runs the iteration. So the calls in the loop's
 * own text are made before the loop, which also lets it run on a device. Procedures that it calls are left alone. */
#include "translator/xmp/calls/code.h"

#include <string.h>

const char *const xmp_numbering_functions[] = {"xmp_node_num", "xmpc_node_num", "xmp_num_nodes"};

static bool is_loop_on_template(const XmpPlace *place) {
    return place && place->directive->kind == XMP_LOOP && place->directive->on.name.object->kind == XMP_OBJECT_TEMPLATE;
}

const char *xmp_kept_number(XmpWriter *writer, const XmpPlace *inside, const char *function) {
    const XmpPlace *loop = inside && inside->assignment ? inside->parent : inside;
    if (!is_loop_on_template(loop))
        return NULL;
    while (is_loop_on_template(loop->parent))
        loop = loop->parent;
    LIST_FOR (kept, writer->kept_numbers)
        if (kept.loop == loop && strcmp(kept.function, function) == 0)
            return kept.variable;
    const char *variable = writer->language->name_integer(writer);
    LIST_PUSH(writer->arena, writer->kept_numbers, ((XmpKeptNumber){loop, function, variable}));
    return variable;
}

void xmp_write_kept_numbers(XmpWriter *writer, const XmpPlace *loop) {
    LIST_FOR (kept, writer->kept_numbers)
        if (kept.loop == loop)
            writer->language->keep_result(writer, kept.variable, kept.function);
}
