/*     for (i = 0; i < n; i++) x = y;   =>   { i = 0; BEFORE for (; i < n; i++) { x = y; AFTER } } */
#include "backends/pezy/instrument/render/renderer.h"

static void render_node(Renderer *r, const Node *node);

void render_kids(Renderer *r, const Node *node) {
    bool is_swapped = node->kind == NODE_SUBSCRIPT && node->kids[1]->begin < node->kids[0]->begin;
    for (int i = 0; i < node->kid_count; i++)
        render_node(r, node->kids[is_swapped ? 1 - i : i]);
}

void render_apart_by(Renderer *r, const Node *node, void (*render)(Renderer *r, const Node *node)) {
    size_t outer = r->at;
    r->at = node->begin;
    stop_before(r, node);
    render(r, node);
    copy_up_to(r, node->end);
    r->at = outer;
}

void render_apart(Renderer *r, const Node *node) {
    render_apart_by(r, node, render_node);
}

/* All the variables of one declaration have its whole range, so what follows it waits for the last of them. */
static void finish_declaration(Renderer *r, const Node *node) {
    const Symbol *variable = node->symbol;
    if (variable->kind != SYMBOL_VARIABLE)
        return;
    if (variable->storage == STORAGE_STATIC) {
        copy_up_to(r, node->end);
        put_variable_record(r, variable);
    } else if (type_is_variable_size(variable->type)) {
        copy_up_to(r, node->end);
        put(r, " ACCC_PZ_FRAME(%s, sizeof %s, %s);", new_temporary(r), variable->name, site_of(r, node->loc));
    }
}

static void render_block(Renderer *r, const Node *block) {
    for (int first = 0, i = 0; i < block->kid_count; i++) {
        render_node(r, block->kids[i]);
        if (i + 1 < block->kid_count && block->kids[i + 1]->begin == block->kids[i]->begin)
            continue;
        for (; first <= i; first++)
            if (block->kids[first]->kind == NODE_DECLARATION)
                finish_declaration(r, block->kids[first]);
    }
}

static void render_contents(Renderer *r, const Node *node) {
    if (node->kind == NODE_BLOCK)
        render_block(r, node);
    else if (node->kind != NODE_DECLARATION || node->symbol->storage != STORAGE_STATIC)
        render_kids(r, node);
}

static void render_started_loop(Renderer *r, const Node *loop, const Point *before) {
    const Node *start = loop->kids[0];
    render_apart(r, start);
    put_steps(r, before);
    copy_up_to(r, start->begin);
    put(r, ";");
    r->at = start->end;
    for (int i = 1; i < loop->kid_count; i++)
        render_node(r, loop->kids[i]);
}

static void render_statement(Renderer *r, const Node *node) {
    const Note *note = find_note(r, node);
    if (!has_steps(r, &note->before) && !has_steps(r, &note->after)) {
        render_contents(r, node);
        return;
    }
    stop_before(r, node);
    put(r, "{ ");
    if (node->kind == NODE_FOR && node->kids[0]) {
        render_started_loop(r, node, &note->before);
    } else {
        put_steps(r, &note->before);
        render_contents(r, node);
    }
    copy_up_to(r, node->end);
    put(r, "; "); /* A label may have had no statement. */
    put_steps(r, &note->after);
    put(r, "}");
}

static void render_node(Renderer *r, const Node *node) {
    if (node && node->kind >= NODE_BLOCK)
        render_statement(r, node);
    else if (node)
        render_expression(r, node);
}
