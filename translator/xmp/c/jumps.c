/* A jump must not skip the code of a directive: what starts a construct or makes a block's object, or a reduction. */
#include "translator/xmp/c/c_writer.h"

#include <stdint.h>

typedef struct Jump {
    const Node *node;
    size_t from, to; /* Bytes of the text. */
} Jump;

typedef struct Jumps {
    Arena *arena;
    LIST(Jump) all;
    Map labels; /* From a symbol to its statement. */
} Jumps;

typedef struct Visit {
    Jumps *jumps;
    size_t switch_offset;
} Visit;

static bool collect(const Node *node, void *state) {
    const Visit *visit = state;
    Jumps *jumps = visit->jumps;
    if (node->kind == NODE_SWITCH) {
        node_walk(node->kids[1], collect, &(Visit){jumps, node->begin});
        return false;
    }
    if (node->kind == NODE_LABEL)
        map_put(jumps->arena, &jumps->labels, node->symbol, (void *)node);
    else if (node->kind == NODE_CASE || node->kind == NODE_DEFAULT)
        LIST_PUSH(jumps->arena, jumps->all, ((Jump){node, visit->switch_offset, node->begin}));
    else if (node->kind == NODE_GOTO || node->kind == NODE_RETURN)
        LIST_PUSH(jumps->arena, jumps->all, ((Jump){node, node->begin, SIZE_MAX}));
    return true;
}

static bool holds(XmpSpan span, size_t offset) {
    return offset >= span.begin && offset < span.end;
}

/* The text that counts on the directive's code having run. */
static XmpSpan reach_of(const COutline *outline, const XmpPlace *place) {
    if (!xmp_is_declarative(place->directive->kind) || !place->scope->parent)
        return place->statement;
    return (XmpSpan){place->text.end, c_partner(c_word_at(outline, place->text.begin))->span.begin};
}

/* Returns false after an error. */
static bool check_jump(Diagnostics *diagnostics, const Jump *jump, const XmpDirective *directive, XmpSpan reach) {
    bool starts_inside = holds(reach, jump->from), ends_inside = holds(reach, jump->to);
    if (ends_inside && !starts_inside)
        diag_error(diagnostics, jump->node->loc, "this jumps past the '%s' directive at line %d",
                   xmp_kind_name(directive->kind), directive->loc.line);
    else if (starts_inside && !ends_inside && directive->reductions.count)
        diag_error(diagnostics, jump->node->loc, "this leaves a loop with a reduction, which all nodes must finish");
    else
        return true;
    return false;
}

void c_check_jumps(const XmpOutline *outline) {
    Unit *unit = outline->unit;
    Jumps jumps = {.arena = unit->arena};
    LIST_FOR (declaration, unit->declarations)
        node_walk(declaration, collect, &(Visit){&jumps, 0});
    LIST(XmpSpan) reaches = {0};
    LIST_FOR (place, outline->places)
        LIST_PUSH(unit->arena, reaches, reach_of(outline->source, place));
    LIST_FOR (jump, jumps.all) {
        const Node *label = jump.node->kind == NODE_GOTO ? map_get(&jumps.labels, jump.node->symbol) : NULL;
        jump.to = label ? label->begin : jump.to;
        for (int i = 0; i < reaches.count; i++)
            if (!check_jump(unit->diagnostics, &jump, outline->places.items[i]->directive, reaches.items[i]))
                break;
    }
}
