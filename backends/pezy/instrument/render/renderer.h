/* The renderer copies the text from a cursor on, and stops only at nodes that have something to add. So all that the
 * tree does not record (type names, attributes, _Generic) reaches the host compiler as it was written. */
#ifndef ACCC_BACKENDS_PEZY_INSTRUMENT_RENDER_RENDERER_H
#define ACCC_BACKENDS_PEZY_INSTRUMENT_RENDER_RENDERER_H

#include "backends/pezy/instrument/model/graph.h"

typedef struct Renderer {
    Arena *arena;
    const Survey *survey;
    bool is_timed;
    const char *text;
    size_t at; /* What stands before it has been copied or replaced. */
    Buffer out;
    Obstacle obstacle;
    Buffer sites;
    int site_count, temporary_count;
    Map site_of_line;
    const Instance *instance;
    Map events_of_node; /* In this instance. */
} Renderer;

/* text.c */
#define put(r, ...) buffer_printf(&(r)->out, __VA_ARGS__)
void copy_up_to(Renderer *r, size_t end);
/* Copies up to the node, which is about to be wrapped or replaced. */
void stop_before(Renderer *r, const Node *node);
const char *new_temporary(Renderer *r);
/* The address of an AcccSimSite. */
const char *site_of(Renderer *r, Location loc);
const Note *find_note(const Renderer *r, const Node *node);
bool has_steps(const Renderer *r, const Point *point);
/* As statements. */
void put_steps(Renderer *r, const Point *point);
const char *instance_name(Renderer *r, const Instance *instance);
void put_variable_record(Renderer *r, const Symbol *variable);

/* statements.c. The cursor is at or before the node, and ends up at or before its end. */
void render_kids(Renderer *r, const Node *node);
/* All of the node's text, wherever the cursor is. */
void render_apart(Renderer *r, const Node *node);
void render_apart_by(Renderer *r, const Node *node, void (*render)(Renderer *r, const Node *node));

/* expressions.c */
void render_expression(Renderer *r, const Node *node);
/* The text of an lvalue, with no access to it. */
void render_place(Renderer *r, const Node *node);
/* If the operand makes events, computes it now into a temporary, whose name is returned. Else returns NULL. */
const char *compute_ahead(Renderer *r, const Node *operand);
void put_operand(Renderer *r, const Node *operand, const char *temporary);
const char *operator_text(NodeKind kind);

/* accesses.c. Both replace the node's text. */
void render_read(Renderer *r, const Node *place);
void render_write(Renderer *r, const Node *assignment);

#endif
