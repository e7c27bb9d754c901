/* What C's expressions read, write and call, and where they make pointers point. */
#include "frontend/c/library_effects.h"
#include "frontend/driver/support/words.h"
#include "frontend/tune/space/sketch/c_reader.h"
#include "translator/acc/access.h"

#include <string.h>

static bool is_address(const Node *node) {
    return node->type && (node->type->kind == TYPE_ARRAY ||
                          (node->type->kind == TYPE_POINTER && node->type->base->kind != TYPE_FUNCTION));
}

static const Node *uncast(const Node *node) {
    while (node->kind == NODE_CAST)
        node = node->kids[0];
    return node;
}

static void mention(CReader *reader, Mention found) {
    found.is_conditional = reader->condition_depth > 0;
    sketch_add_mention(reader->sketch, reader->step, found);
}

static void read_subscript(CReader *reader, const Node *node) {
    reader->subscript_depth++;
    c_read_expression(reader, node);
    reader->subscript_depth--;
}

static void read_conditionally(CReader *reader, const Node *node) {
    reader->condition_depth++;
    c_read_expression(reader, node);
    reader->condition_depth--;
}

/* The variable that a location is part of, with its subscripts in that variable's open dimensions. */
static Mention locate(CReader *reader, const Node *node, int *depth);

/* Reads what computing an address takes, and says what it leads into. */
static Actual read_address(CReader *reader, const Node *node) {
    node = uncast(node);
    Variable *whole = c_path(reader, node->kind == NODE_ADDRESS ? node->kids[0] : node);
    if (whole && node->kind == NODE_ADDRESS && whole->kind == VARIABLE_POINTER) {
        mention(reader, (Mention){.variable = whole, .access = REBINDS});
        return (Actual){0};
    }
    if (whole)
        return (Actual){.variable = whole};
    if (node->kind == NODE_ADDRESS || (is_address(node) && (selects_element(node) || node->kind == NODE_MEMBER))) {
        Mention place = locate(reader, node->kind == NODE_ADDRESS ? node->kids[0] : node, &(int){0});
        return (Actual){.variable = place.variable, .is_part = true};
    }
    if ((node->kind == NODE_ADD || node->kind == NODE_SUBTRACT) && is_address(node)) {
        bool is_second = !is_address(node->kids[0]);
        read_subscript(reader, node->kids[!is_second]);
        return (Actual){.variable = read_address(reader, node->kids[is_second]).variable, .is_part = true};
    }
    if (node->kind == NODE_CONDITIONAL && node->kids[1] && is_address(node)) {
        Variable *either = c_unnamed_pointer(reader, node->type);
        c_read_initialisation(reader, either, node);
        return (Actual){.variable = either};
    }
    c_read_expression(reader, node);
    return (Actual){.variable = node_stores(node->kind) ? c_path(reader, node->kids[0]) : NULL, .is_part = true};
}

static Mention locate(CReader *reader, const Node *node, int *depth) {
    Variable *whole = c_path(reader, node);
    if (whole)
        return (Mention){.variable = whole, .element = whole->name};
    if (node->kind == NODE_MEMBER || node->kind == NODE_REAL_PART || node->kind == NODE_IMAGINARY_PART) {
        Mention place = locate(reader, node->kids[0], depth);
        *depth = MOST_OPEN_DIMENSIONS;
        return place;
    }
    if (!selects_element(node)) {
        *depth = MOST_OPEN_DIMENSIONS;
        return (Mention){.variable = read_address(reader, node).variable};
    }
    Mention place = locate(reader, node->kids[0], depth);
    const Node *subscript = node->kind == NODE_SUBSCRIPT ? node->kids[1] : NULL;
    const char *text = subscript ? c_repeatable_text(reader, subscript) : "0";
    read_subscript(reader, subscript);
    bool is_named = text && place.element && *depth < MOST_OPEN_DIMENSIONS;
    place.element = is_named ? arena_format(reader->arena, "%s[%s:1]", place.element, text) : NULL;
    if (*depth < MOST_OPEN_DIMENSIONS)
        place.subscripts[(*depth)++] = subscript ? c_formula(reader, subscript) : formula_number(reader->arena, 0);
    return place;
}

static void read_location(CReader *reader, const Node *node, unsigned access) {
    int depth = 0;
    Mention place = locate(reader, node, &depth);
    place.access = access;
    if (place.variable && !variable_is_data(place.variable) && !reader->subscript_depth && type_is_integer(node->type))
        place.access |= access & READS ? TESTS : 0;
    if (!depth || access != READS)
        place.element = NULL;
    mention(reader, place);
}

/* The address goes where the sketch cannot follow it. */
static void lose(CReader *reader, Variable *variable) {
    if (!variable)
        return;
    variable->is_pinned = true;
    variable->definition_count++;
    mention(reader, (Mention){.variable = variable, .access = READS | WRITES});
}

static const Symbol *callee_of(const Node *call) {
    const Node *callee = call->kind == NODE_CALL ? call->kids[0] : NULL;
    return callee && callee->kind == NODE_VAR && callee->symbol->kind == SYMBOL_FUNCTION ? callee->symbol : NULL;
}

static const Formula *allocated_bytes(CReader *reader, const Node *call) {
    const Symbol *callee = callee_of(call);
    if (!callee || !callee->is_builtin || call->kid_count < 2)
        return NULL;
    const Formula *last = c_formula(reader, call->kids[call->kid_count - 1]);
    if (strcmp(callee->name, "calloc") == 0)
        return formula_multiply(reader->arena, c_formula(reader, call->kids[1]), last);
    return words_contain(WORDS("malloc", "aligned_alloc", "memalign", "posix_memalign"), callee->name) ? last : NULL;
}

static bool may_write_through(const Symbol *callee, int position) {
    const TypeList *parameters = callee ? &callee->type->parameters : NULL;
    if (parameters && position < parameters->count)
        return parameters->items[position]->kind != TYPE_POINTER || !type_is_const(parameters->items[position]->base);
    return !callee || !callee->is_builtin || !strstr(callee->name, "printf");
}

static void read_foreign_call(CReader *reader, const Node *call, const Symbol *callee) {
    Step *step = reader->step;
    bool is_library = callee && callee->is_builtin;
    step->calls_other_files |= !is_library;
    if (!step->host_work && !(is_library && library_effect(callee->name) != LIBRARY_MAY_OBSERVE))
        step->host_work = !callee      ? "a call through a pointer"
                          : is_library ? arena_format(reader->arena, "a call of '%s'", callee->name)
                                       : arena_format(reader->arena, "a call of '%s' in another file", callee->name);
    bool frees = is_library && words_contain(WORDS("free", "realloc"), callee->name);
    for (int i = 1; i < call->kid_count; i++) {
        if (!is_address(call->kids[i])) {
            c_read_expression(reader, call->kids[i]);
            continue;
        }
        unsigned access = frees ? REBINDS : may_write_through(callee, i - 1) ? READS | WRITES : READS;
        mention(reader, (Mention){.variable = read_address(reader, call->kids[i]).variable, .access = access});
    }
    const Node *first = call->kid_count > 1 ? uncast(call->kids[1]) : call;
    Variable *filled = first->kind == NODE_ADDRESS ? c_path(reader, first->kids[0]) : NULL;
    if (filled && filled->kind == VARIABLE_POINTER)
        sketch_add_binding(reader->sketch, (Binding){filled, step, .bytes = allocated_bytes(reader, call)});
}

static bool does_more_than_copy(const Node *node, const void *unused) {
    (void)unused;
    return node->kind == NODE_CALL || node->kind == NODE_OPAQUE || node->kind == NODE_INTEGER ||
           node->kind == NODE_SUBSCRIPT || (node->kind == NODE_VAR && node->symbol->is_file_scope) ||
           (node_stores(node->kind) && node->kind != NODE_ASSIGN);
}

/* swap(&a, &b), if the function does nothing but copy. */
static bool read_swap(CReader *reader, const Node *call, const Symbol *callee) {
    Variable *pointers[2] = {0};
    for (int i = 0; call->kid_count == 3 && i < 2; i++) {
        const Node *argument = uncast(call->kids[i + 1]);
        pointers[i] = argument->kind == NODE_ADDRESS ? c_path(reader, argument->kids[0]) : NULL;
    }
    if (!pointers[0] || !pointers[1] || pointers[0]->kind != VARIABLE_POINTER ||
        pointers[1]->kind != VARIABLE_POINTER || node_search(callee->definition, does_more_than_copy, NULL))
        return false;
    for (int i = 0; i < 2; i++)
        sketch_add_binding(reader->sketch, (Binding){pointers[i], reader->step, .source = pointers[!i]});
    return true;
}

static const Invocation *read_call(CReader *reader, const Node *call) {
    const Symbol *symbol = callee_of(call);
    Procedure *callee = symbol ? map_get(&reader->procedures, symbol) : NULL;
    if (!callee) {
        read_foreign_call(reader, call, symbol);
        return NULL;
    }
    Invocation *invocation = sketch_add_invocation(reader->sketch, reader->step, callee);
    if (read_swap(reader, call, symbol))
        return invocation;
    for (int i = 1; i < call->kid_count; i++) {
        const Node *argument = call->kids[i];
        Actual actual = {.value = c_formula(reader, argument)};
        if (is_address(argument))
            actual = read_address(reader, argument);
        else if (argument->type->kind != TYPE_RECORD || !(actual.variable = c_path(reader, argument)))
            c_read_expression(reader, argument);
        if (actual.variable && !variable_is_data(actual.variable))
            actual.variable->definition_count++;
        LIST_PUSH(reader->arena, invocation->actuals, actual);
    }
    return invocation;
}

static void bind(CReader *reader, Binding binding, const Node *value) {
    int64_t null;
    value = uncast(value);
    if (node_constant_integer(value, &null))
        return;
    if (value->kind == NODE_CONDITIONAL && value->kids[1]) {
        c_read_expression(reader, value->kids[0]);
        bind(reader, binding, value->kids[1]);
        bind(reader, binding, value->kids[2]);
        return;
    }
    if (value->kind == NODE_CALL) {
        binding.bytes = allocated_bytes(reader, value);
        binding.result_of = read_call(reader, value);
    } else {
        Actual source = read_address(reader, value);
        binding.is_part = source.is_part;
        if (source.variable && variable_is_data(source.variable) && !binding.dimension)
            binding.source = source.variable;
        else
            lose(reader, source.variable);
    }
    sketch_add_binding(reader->sketch, binding);
}

void c_read_initialisation(CReader *reader, Variable *target, const Node *value) {
    if (!target || !value) {
        c_read_expression(reader, value);
    } else if (target->kind == VARIABLE_POINTER) {
        bind(reader, (Binding){.target = target, .step = reader->step}, value);
    } else {
        mention(reader, (Mention){.variable = target, .access = WRITES});
        variable_define(target, c_formula(reader, value));
        c_read_expression(reader, value);
    }
}

static void read_store(CReader *reader, const Node *node) {
    const Node *place = node->kids[0], *value = node->kid_count > 1 ? node->kids[1] : NULL;
    Variable *whole = c_path(reader, place);
    Variable *table = place->kind == NODE_SUBSCRIPT ? c_path(reader, place->kids[0]) : NULL;
    if (whole && node->kind == NODE_ASSIGN) {
        c_read_initialisation(reader, whole, value);
    } else if (whole && whole->kind == VARIABLE_POINTER) {
        sketch_add_binding(reader->sketch, (Binding){whole, reader->step, .source = whole, .is_part = true});
        c_read_expression(reader, value);
    } else if (table && table->open_dimensions > 1 && node->kind == NODE_ASSIGN) {
        read_subscript(reader, place->kids[1]);
        bind(reader, (Binding){table, reader->step, .dimension = 1}, node->kids[1]);
    } else {
        read_location(reader, place, node->kind == NODE_ASSIGN ? WRITES : READS | WRITES);
        c_read_expression(reader, value);
    }
}

static bool only_compares(NodeKind kind) {
    return kind == NODE_NOT || kind == NODE_SUBTRACT || (kind >= NODE_EQUAL && kind <= NODE_OR);
}

static void read_operands(CReader *reader, const Node *node) {
    bool is_choice = node->kind == NODE_CONDITIONAL || node->kind == NODE_AND || node->kind == NODE_OR;
    for (int i = 0; i < node->kid_count; i++) {
        const Node *operand = node->kids[i];
        if (operand && is_address(operand) && !is_address(node) && only_compares(node->kind))
            read_address(reader, operand);
        else if (is_choice && i > 0)
            read_conditionally(reader, operand);
        else
            c_read_expression(reader, operand);
    }
}

void c_read_expression(CReader *reader, const Node *node) {
    if (!node)
        return;
    bool is_location = node->kind == NODE_VAR || node->kind == NODE_MEMBER || selects_element(node);
    if (node->kind == NODE_OPAQUE) {
        reader->step->host_work = "code that accc does not understand";
        for (const CScope *scope = reader->scope; scope; scope = scope->outer)
            lose(reader, c_variable(reader, scope->symbol));
    } else if (node->kind == NODE_CALL) {
        read_call(reader, node);
    } else if (node_stores(node->kind)) {
        read_store(reader, node);
    } else if (node->kind == NODE_VAR && node->symbol->kind == SYMBOL_FUNCTION) {
        Procedure *passed = map_get(&reader->procedures, node->symbol);
        if (passed)
            passed->is_passed = true;
    } else if (node->kind == NODE_ADDRESS || (is_location && is_address(node))) {
        lose(reader, read_address(reader, node).variable);
    } else if (is_location) {
        read_location(reader, node, READS);
    } else {
        read_operands(reader, node);
    }
}
