/* DO loops. Fortran fixes the number of iterations when a loop starts, where C tests its limit again on each pass. A
 * loop keeps the plain counted form wherever the two agree, and always under a directive, which makes them agree. */
#include "frontend/fortran/lower/program.h"

typedef struct Header {
    Node *first, *last, *step;
} Header;

/* Its body is set later. */
static Node *for_node(FLowering *l, Node *init, Node *condition, Node *step) {
    Node *loop = node_new(l->arena, NODE_FOR, l->loc, node_kid_count(NODE_FOR));
    loop->kids[0] = init;
    loop->kids[1] = condition;
    loop->kids[2] = step;
    return loop;
}

static Node *assignment(FLowering *l, NodeKind kind, Node *place, Node *value) {
    return fl_node(l, kind, place->type, place, value, NULL);
}

static Node *as_statement(FLowering *l, Node *expression) {
    return fl_node(l, NODE_EXPRESSION_STATEMENT, NULL, expression, NULL, NULL);
}

static Header lower_header(FLowering *l, const FExpr *range, const Type *type) {
    Node *parts[COUNT_OF(range->operands)];
    if (!type_is_integer(type))
        fl_error(l, range->loc, "in device code, a do variable must be an integer");
    for (int i = 0; i < COUNT_OF(parts); i++)
        parts[i] =
            range->operands[i] ? fl_convert(l, type, fl_number_value(l, range->operands[i])) : fl_integer(l, type, 1);
    if (parts[2]->kind == NODE_INTEGER && (parts[2]->integer == 0 || (int64_t)parts[2]->integer == INT64_MIN))
        fl_error(l, range->loc, "a loop cannot have this step");
    return (Header){parts[0], parts[1], parts[2]};
}

static Node *trip_count(FLowering *l, Header header) {
    Node *step = fl_as_index(l, header.step);
    Node *distance = fl_binary(l, NODE_SUBTRACT, fl_as_index(l, header.last), fl_as_index(l, header.first));
    return fl_binary(l, NODE_DIVIDE, fl_binary(l, NODE_ADD, distance, step), step);
}

/* With no init. Returns NULL if the direction is not known. */
static Node *counted_loop(FLowering *l, Node *variable, Header header) {
    int64_t step;
    if (!node_constant_integer(header.step, &step))
        return NULL;
    Node *condition = fl_binary(l, step < 0 ? NODE_GREATER_EQUAL : NODE_LESS_EQUAL, variable, header.last);
    Node *advance = assignment(l, step < 0 ? NODE_SUBTRACT_ASSIGN : NODE_ADD_ASSIGN, variable,
                               fl_integer(l, header.step->type, step < 0 ? -step : step));
    return for_node(l, NULL, condition, advance);
}

/* A declaration that stands in a loop's header instead of the current block. */
static Node *header_variable(FLowering *l, const char *name, const Type *type, Node *initial, Node **declaration) {
    NodeList *outer = fl_begin_block(l);
    Node *variable = fl_declare(l, name, type, initial);
    *declaration = fl_end_block(l, outer)->kids[0];
    return variable;
}

/* A loop with an index of its own, to which the entity is bound. Without a known direction it counts its trips. */
static Node *loop_with_own_index(FLowering *l, const FEntity *entity, const FExpr *range) {
    const Type *type = fl_type(l, entity->type);
    Header header = lower_header(l, range, type);
    Node *declaration, *index = header_variable(l, entity->name, type, header.first, &declaration);
    Node *loop = counted_loop(l, index, header);
    FObject object = fl_scalar_object(l, entity->type, index);
    if (!loop) {
        Node *trip = header_variable(l, "trip", type_basic(BASIC_LONG), fl_index(l, 0), &declaration);
        loop = for_node(l, NULL, fl_binary(l, NODE_LESS, trip, trip_count(l, header)),
                        assignment(l, NODE_ADD_ASSIGN, trip, fl_index(l, 1)));
        object.place =
            fl_convert(l, type, fl_binary(l, NODE_ADD, header.first, fl_binary(l, NODE_MULTIPLY, trip, header.step)));
        object.is_value = true;
    }
    loop->kids[0] = declaration;
    fl_bind(l, entity, object);
    return loop;
}

/* The loop that is all of a body, if there is one. Labelled ends that nothing jumps to do not count. */
static const FStmt *inner_loop(FStmtList body) {
    const FStmt *inner = NULL;
    LIST_FOR (statement, body) {
        if (statement->kind == FS_CONTINUE)
            continue;
        if (inner || (statement->kind != FS_DO && statement->kind != FS_CONCURRENT))
            return NULL;
        inner = statement;
    }
    return inner;
}

static Node *lower_body(FLowering *l, const FStmt *statement, int depth) {
    NodeList *outer = fl_begin_block(l);
    const FStmt *inner = depth > 1 ? inner_loop(statement->body) : NULL;
    FStmtList rest = statement->body;
    if (inner && inner == rest.items[0] && !inner->label) {
        Symbol *done;
        fl_emit(l, fl_loop(l, inner, depth - 1, &done));
        fl_emit_label(l, done);
        rest.items++;
        rest.count--;
    }
    fl_statements(l, rest);
    fl_emit_label(l, l->frame->construct->next);
    return fl_end_block(l, outer);
}

typedef struct LimitCheck {
    const Node *body;
    const Symbol *variable;
    bool counts_memory, may_change;
} LimitCheck;

static bool note_store(const Node *node, void *state) {
    LimitCheck *check = state;
    check->may_change |=
        (node_stores(node->kind) || node->kind == NODE_ADDRESS) && reference_root(node->kids[0]) == check->variable;
    return !check->may_change;
}

static bool note_operand(const Node *node, void *state) {
    LimitCheck *check = state;
    if (node->kind == NODE_VAR && node->symbol->kind == SYMBOL_VARIABLE && type_is_arithmetic(node->type)) {
        check->variable = node->symbol;
        node_walk(check->body, note_store, check);
    }
    bool is_memory = node->kind == NODE_SUBSCRIPT || node->kind == NODE_MEMBER || node->kind == NODE_DEREFERENCE ||
                     node->kind == NODE_CALL || (node->kind == NODE_VAR && node->symbol->is_file_scope);
    check->may_change |= check->counts_memory && is_memory;
    return !check->may_change;
}

static bool limit_may_change(const Node *limit, const Node *loop, bool counts_memory) {
    LimitCheck check = {.body = loop, .counts_memory = counts_memory};
    node_walk(limit, note_operand, &check);
    return check.may_change;
}

static Node *loop_with_trip_counter(FLowering *l, Node *variable, Header header) {
    NodeList *outer = fl_begin_block(l);
    header.first = fl_declare(l, "first", header.first->type, header.first);
    header.step = fl_declare(l, "step", header.step->type, header.step);
    Node *left = fl_declare(l, "trips", type_basic(BASIC_LONG), trip_count(l, header));
    fl_assign(l, variable, header.first);
    Node *advance = fl_node(l, NODE_COMMA, left->type, assignment(l, NODE_ADD_ASSIGN, variable, header.step),
                            assignment(l, NODE_SUBTRACT_ASSIGN, left, fl_index(l, 1)), NULL);
    return for_node(l, fl_end_block(l, outer), fl_binary(l, NODE_GREATER, left, fl_index(l, 0)), advance);
}

static Node *loop_with_kept_limit(FLowering *l, Node *variable, Header header) {
    NodeList *outer = fl_begin_block(l);
    header.last = fl_declare(l, "last", header.last->type, header.last);
    fl_assign(l, variable, header.first);
    Node *loop = counted_loop(l, variable, header);
    loop->kids[0] = fl_end_block(l, outer);
    return loop;
}

static Node *lower_do(FLowering *l, const FStmt *statement, int depth) {
    const FControl *control = &statement->controls.items[0];
    const FExpr *name = fl_resolve(l, control->variable);
    if (name->kind != FX_NAME || name->rank)
        fl_error(l, name->loc, "a do variable must be a scalar variable");
    Node *variable = fl_object(l, name).place;
    Header header = lower_header(l, control->range, type_unqualified(l->arena, variable->type));
    Node *loop = counted_loop(l, variable, header);
    if (depth && (!loop || variable->kind != NODE_VAR)) {
        void *outer = map_get(&l->bound_objects, name->entity);
        loop = loop_with_own_index(l, name->entity, control->range);
        loop->kids[3] = lower_body(l, statement, depth);
        map_put(l->arena, &l->bound_objects, name->entity, outer);
        return loop;
    }
    Node *body = lower_body(l, statement, depth);
    l->loc = statement->loc;
    if (loop) {
        loop->kids[0] = as_statement(l, assignment(l, NODE_ASSIGN, variable, header.first));
        loop->kids[3] = body;
    }
    if (!loop)
        loop = loop_with_trip_counter(l, variable, header);
    else if (limit_may_change(header.last, loop, !depth))
        loop = loop_with_kept_limit(l, variable, header);
    loop->kids[3] = body;
    return loop;
}

static Node *lower_concurrent_body(FLowering *l, const FStmt *statement) {
    NodeList *outer = fl_begin_block(l);
    LIST(void *) bindings = {0};
    LIST_FOR (local, statement->declarators) {
        FEntity *entity = scope_lookup(l->scope, local->name, local->loc);
        LIST_PUSH(l->arena, bindings, map_get(&l->bound_objects, entity));
        fl_bind(l, entity, fl_local_like(l, entity));
    }
    Node *mask =
        statement->expressions.count ? fl_value(l, fl_resolve_test(l, statement->expressions.items[0], false)) : NULL;
    Node *body = lower_body(l, statement, 0);
    fl_emit(l, mask ? fl_node(l, NODE_IF, NULL, mask, body, NULL) : body);
    LIST_FOR (local, statement->declarators)
        map_put(l->arena, &l->bound_objects, scope_lookup(l->scope, local->name, local->loc),
                bindings.items[local_index]);
    return fl_end_block(l, outer);
}

/* Arrays are usually indexed in the order of the header, so the first index runs innermost. */
static Node *lower_concurrent(FLowering *l, const FStmt *statement) {
    FScope *outer = l->scope;
    Node *nest = NULL, **hole = &nest;
    for (int i = statement->controls.count - 1; i >= 0; i--) {
        const FControl *control = &statement->controls.items[i];
        FScope *inner = scope_with_index(l->scope, control->variable);
        *hole = loop_with_own_index(l, scope_lookup(inner, control->variable->text, control->variable->loc),
                                    control->range);
        hole = &(*hole)->kids[3];
        l->scope = inner;
    }
    *hole = lower_concurrent_body(l, statement);
    l->scope = outer;
    return nest;
}

Node *fl_loop(FLowering *l, const FStmt *statement, int depth, Symbol **done) {
    FConstruct *construct = ARENA_NEW(l->arena, FConstruct);
    *construct = (FConstruct){.outer = l->frame->construct, .statement = statement};
    l->frame->construct = construct;
    l->loc = statement->loc;
    bool distributes = l->distributes_arrays, distributes_concurrent = l->distributes_concurrent;
    if (depth || statement->kind == FS_CONCURRENT)
        l->distributes_arrays = l->distributes_concurrent = false;
    Node *loop;
    if (statement->kind == FS_CONCURRENT) {
        loop = lower_concurrent(l, statement);
        l->loc = statement->loc;
        if (distributes_concurrent && !depth)
            loop = fl_independent_loop(l, loop, statement->controls.count);
    } else if (statement->controls.count) {
        loop = lower_do(l, statement, depth);
    } else {
        loop = fl_node(l, NODE_WHILE, NULL,
                       statement->kind == FS_DO_WHILE
                           ? fl_value(l, fl_resolve_test(l, statement->expressions.items[0], false))
                           : fl_index(l, 1),
                       NULL, NULL);
        loop->kids[1] = lower_body(l, statement, 0);
    }
    l->distributes_arrays = distributes;
    l->distributes_concurrent = distributes_concurrent;
    l->frame->construct = construct->outer;
    *done = construct->done;
    return loop;
}
