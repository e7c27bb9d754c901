/* C's statements as steps. */
#include "frontend/tune/space/sketch/c_reader.h"

#include <string.h>

static Step *read_statement(CReader *reader, Step *parent, const Node *node);

static void declare(CReader *reader, const Symbol *symbol) {
    CScope *scope = ARENA_NEW(reader->arena, CScope);
    *scope = (CScope){reader->scope, symbol};
    reader->scope = scope;
}

static bool is_visible(const Sketch *sketch, const Step *step, const Variable *variable) {
    (void)sketch;
    const CScope *scope = step->scope;
    while (scope && strcmp(scope->symbol->name, variable->name) != 0)
        scope = scope->outer;
    return scope && scope->symbol == variable->declared;
}

/* Whether nothing but a comment that ends there is left on a line. */
static bool is_only_comment(Line rest) {
    const char *end = rest.begin + rest.length, *comment = line_after(rest, " /*");
    if (comment) {
        const char *close = strstr(comment, "*/");
        return close && close < end && is_only_comment((Line){.begin = close + 2, .length = (int)(end - close - 2)});
    }
    return line_indent(rest) == rest.length || (line_after(rest, " //") && !line_is_continued(rest));
}

static Step *begin_step(CReader *reader, Step *parent, StepKind kind, const Node *node) {
    Step *step = sketch_add_step(reader->sketch, reader->procedure, parent, kind);
    step->scope = reader->scope;
    bool ends_line = is_only_comment(sketch_place_step(reader->sketch, step, node->begin, node->end));
    bool is_spelt = node->has_exact_range || node->kind == NODE_DIRECTIVE;
    if (!is_spelt && step->line)
        step->crowding = "it comes from a macro";
    step->has_room_before &= is_spelt;
    step->has_room_after &= is_spelt && ends_line;
    reader->step = step;
    return step;
}

static void read_items(CReader *reader, Step *parent, const Node *block) {
    const CScope *outer = reader->scope;
    for (int i = 0; i < block->kid_count; i++)
        read_statement(reader, parent, block->kids[i]);
    reader->scope = outer;
}

/* The statements of a braced body become the parent's own. */
static void read_body(CReader *reader, Step *parent, const Node *body) {
    if (!body)
        return;
    if (body->kind == NODE_BLOCK) {
        read_items(reader, parent, body);
        return;
    }
    Step *only = read_statement(reader, parent, body);
    only->has_room_before = only->has_room_after = false;
}

static void read_alternative(CReader *reader, Step *branch, const Node *body) {
    if (!body)
        return;
    Step *block = begin_step(reader, branch, STEP_BLOCK, body);
    block->has_room_before = block->has_room_after = false;
    read_body(reader, block, body);
    sketch_finish_step(reader->sketch, block);
}

static void read_test(CReader *reader, const Node *test) {
    if (!test || !c_path(reader, test) || !variable_is_data(c_path(reader, test)))
        c_read_expression(reader, test);
}

static void read_simple(CReader *reader, const Node *node) {
    if (!node)
        return;
    if (node->kind == NODE_BLOCK) {
        for (int i = 0; i < node->kid_count; i++)
            read_simple(reader, node->kids[i]);
    } else if (node->kind == NODE_DECLARATION) {
        declare(reader, node->symbol);
        c_read_initialisation(reader, c_variable(reader, node->symbol), node->kids[0]);
    } else {
        c_read_expression(reader, node->kind == NODE_EXPRESSION_STATEMENT ? node->kids[0] : node);
    }
}

static void read_loop(CReader *reader, Step *step, const Node *node) {
    const CScope *scope = reader->scope;
    const Step *loop = reader->loop, *breakable = reader->breakable;
    int body = node->kind == NODE_DO ? 0 : node->kid_count - 1;
    if (node->kind == NODE_FOR) {
        read_simple(reader, node->kids[0]);
        c_read_expression(reader, node->kids[2]);
        step->counting = c_counting(reader, node);
    }
    read_test(reader, node->kids[node->kind != NODE_WHILE]);
    reader->loop = reader->breakable = step;
    read_body(reader, step, node->kids[body]);
    reader->scope = scope;
    reader->loop = loop;
    reader->breakable = breakable;
}

static void read_switch(CReader *reader, Step *step, const Node *node) {
    const Step *selection = reader->selection, *breakable = reader->breakable;
    read_test(reader, node->kids[0]);
    reader->selection = reader->breakable = step;
    read_alternative(reader, step, node->kids[1]);
    reader->selection = selection;
    reader->breakable = breakable;
}

static void add_jump(CReader *reader, const Step *from, const Step *to) {
    LIST_PUSH(reader->arena, reader->procedure->jumps, ((Jump){from, to}));
}

/* The standard allows no directive of its own between a label and its statement. */
static void read_label(CReader *reader, Step *step, const Node *node) {
    step->is_jump_target = true;
    step->has_room_before = false;
    if (node->kind == NODE_LABEL)
        map_put(reader->arena, &reader->labels, node->symbol, step);
    else if (reader->selection)
        add_jump(reader, reader->selection, step);
    read_statement(reader, step, node->kids[node->kid_count - 1])->has_room_before = false;
}

static void note_routine(CReader *reader, const Directive *directive) {
    const Operand *operand = clause_operand(directive_find(directive, CLAUSE_ROUTINE), OPERAND_PLAIN);
    Procedure *routine =
        operand && operand->expression ? map_get(&reader->procedures, operand->expression->symbol) : NULL;
    if (routine)
        routine->is_routine = true;
}

static void read_directive(CReader *reader, Step *step, const Node *node) {
    step->directive = node->directive->kind;
    step->directive_last_line = step->line;
    while (line_is_continued(listing_line(&reader->sketch->source.file, step->directive_last_line)))
        step->directive_last_line++;
    note_routine(reader, node->directive);
    read_body(reader, step, node->kid_count ? node->kids[0] : NULL);
}

static StepKind kind_of(const Node *node) {
    int64_t condition;
    switch (node->kind) {
    case NODE_DO:
        return node_constant_integer(node->kids[1], &condition) && !condition ? STEP_BLOCK : STEP_LOOP;
    case NODE_FOR:
    case NODE_WHILE:
        return STEP_LOOP;
    case NODE_IF:
    case NODE_SWITCH:
        return STEP_BRANCH;
    case NODE_BLOCK:
    case NODE_LABEL:
    case NODE_CASE:
    case NODE_DEFAULT:
        return STEP_BLOCK;
    case NODE_DIRECTIVE:
        return STEP_DIRECTIVE;
    case NODE_EXPRESSION_STATEMENT:
        return node_stores(node->kids[0]->kind) && type_is_arithmetic(node->kids[0]->type) ? STEP_ASSIGNMENT
                                                                                           : STEP_PLAIN;
    default:
        return STEP_PLAIN;
    }
}

static Step *read_statement(CReader *reader, Step *parent, const Node *node) {
    Step *step = begin_step(reader, parent, kind_of(node), node);
    switch (node->kind) {
    case NODE_FOR:
    case NODE_WHILE:
    case NODE_DO:
        read_loop(reader, step, node);
        break;
    case NODE_IF:
        read_test(reader, node->kids[0]);
        step->condition = node->kids[2] ? NULL : c_repeatable_text(reader, node->kids[0]);
        read_alternative(reader, step, node->kids[1]);
        read_alternative(reader, step, node->kids[2]);
        break;
    case NODE_SWITCH:
        read_switch(reader, step, node);
        break;
    case NODE_BLOCK:
        read_items(reader, step, node);
        break;
    case NODE_LABEL:
    case NODE_CASE:
    case NODE_DEFAULT:
        read_label(reader, step, node);
        break;
    case NODE_DIRECTIVE:
        read_directive(reader, step, node);
        break;
    case NODE_GOTO:
        LIST_PUSH(reader->arena, reader->gotos, node);
        LIST_PUSH(reader->arena, reader->goto_steps, step);
        break;
    case NODE_BREAK:
    case NODE_CONTINUE:
        add_jump(reader, step, node->kind == NODE_BREAK ? reader->breakable : reader->loop);
        break;
    case NODE_RETURN:
        c_read_initialisation(reader, reader->procedure->result, node->kids[0]);
        add_jump(reader, step, NULL);
        break;
    default:
        read_simple(reader, node);
    }
    sketch_finish_step(reader->sketch, step);
    return step;
}

static void read_function(CReader *reader, const Node *node) {
    Procedure *procedure = reader->procedure = map_get(&reader->procedures, node->symbol);
    const CScope *outer = reader->scope;
    const Node *body = node->kids[node->kid_count - 1];
    for (int i = 0; i + 1 < node->kid_count; i++) {
        declare(reader, node->kids[i]->symbol);
        LIST_PUSH(reader->arena, procedure->parameters, c_variable(reader, node->kids[i]->symbol));
    }
    if (node->symbol->type->base->kind == TYPE_POINTER)
        procedure->result = c_unnamed_pointer(reader, node->symbol->type->base);
    procedure->body = begin_step(reader, NULL, STEP_BLOCK, node);
    procedure->is_in_file = procedure->body->line != 0;
    procedure->routine_line = procedure->body->crowding ? 0 : procedure->body->line;
    read_body(reader, procedure->body, body);
    sketch_finish_step(reader->sketch, procedure->body);
    LIST_FOR (jump, reader->gotos)
        add_jump(reader, reader->goto_steps.items[jump_index], map_get(&reader->labels, jump->symbol));
    reader->gotos.count = reader->goto_steps.count = 0;
    reader->scope = outer;
}

static void read_file_directive(CReader *reader, const Node *node) {
    reader->procedure = NULL;
    read_statement(reader, NULL, node);
}

void sketch_c(Sketch *sketch, const Unit *unit) {
    CReader reader = {.sketch = sketch, .arena = sketch->arena, .unit = unit};
    sketch->is_visible = is_visible;
    LIST_FOR (node, unit->declarations) {
        if (node->kind != NODE_FUNCTION || node->symbol->is_builtin)
            continue;
        Procedure *procedure = sketch_add_procedure(sketch, node->symbol->name);
        procedure->is_external = node->symbol->storage == STORAGE_EXTERNAL;
        procedure->is_main = strcmp(procedure->name, "main") == 0;
        sketch->has_main |= procedure->is_main;
        map_put(sketch->arena, &reader.procedures, node->symbol, procedure);
    }
    LIST_FOR (node, unit->declarations) {
        if (node->kind == NODE_FUNCTION && !node->symbol->is_builtin)
            read_function(&reader, node);
        else if (node->kind == NODE_DECLARATION && node->symbol->kind == SYMBOL_VARIABLE)
            declare(&reader, node->symbol);
        else if (node->kind == NODE_DIRECTIVE)
            read_file_directive(&reader, node);
    }
}
