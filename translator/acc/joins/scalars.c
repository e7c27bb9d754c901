/* The variables and other places that a run's host code uses, and the arguments and items that bring them to it. */
#include "translator/acc/access.h"
#include "translator/acc/joins/joiner.h"

Symbol *new_number(Joiner *j, const char *name, const Type *type) {
    Symbol *symbol = ARENA_NEW(j->arena, Symbol);
    *symbol = (Symbol){.kind = SYMBOL_VARIABLE, .name = name, .type = fixed_type(type), .loc = j->loc};
    return symbol;
}

/* Messages speak of the variable that the value comes from, and not of a parameter that it is passed to. */
static const char *outer_name(const Fixed *value, const char *otherwise) {
    const Fixed *place = value->kind == FIXED_LOAD ? value->operands[0] : value;
    return place->kind == FIXED_ADDRESS ? symbol_title(place->variable->symbol) : otherwise;
}

JoinArgument *add_argument(Joiner *j, const char *name, Passing passing, const Fixed *host) {
    JoinArgument *argument = ARENA_NEW(j->arena, JoinArgument);
    *argument = (JoinArgument){j->join->arguments.count, name, passing, .host = host};
    LIST_PUSH(j->arena, j->join->arguments, argument);
    return argument;
}

JoinArgument *argument_for(Joiner *j, const char *name, Passing passing, const Fixed *host) {
    LIST_FOR (argument, j->join->arguments)
        if (argument->host == host && argument->passing == passing && !(argument->symbol && passing != PASS_BY_VALUE))
            return argument;
    return add_argument(j, outer_name(host, name), passing, host);
}

JoinItem *add_join_item(Joiner *j, const char *name, ItemAction action, const Fixed *base, const Fixed *size) {
    JoinItem *item = ARENA_NEW(j->arena, JoinItem);
    *item = (JoinItem){j->join->items.count, name, action, .base = base, .element_size = size};
    LIST_PUSH(j->arena, j->join->items, item);
    return item;
}

bool is_declared_in_run(const Joiner *j, const Node *place) {
    return place->kind == NODE_VAR && !place->symbol->is_file_scope &&
           (j->activation->caller || map_get(&j->activation->locals, place->symbol));
}

static Scalar *local_at(Joiner *j, const Node *place) {
    Scalar *local = map_get(&j->activation->locals, place->symbol);
    if (!local)
        refuse_run(j, "the host uses '%s', whose declaration accc does not understand", place->symbol->name);
    return local;
}

static const char *name_of(const Node *place) {
    if (place->kind == NODE_VAR)
        return symbol_title(place->symbol);
    if (place->kind == NODE_MEMBER && place->member->name)
        return place->member->name;
    return place->kid_count ? name_of(place->kids[0]) : "data";
}

/* The place is copied to the device and back, as under a copy clause of its own. */
static Symbol *number_for(Joiner *j, const Node *place, const Fixed *load) {
    Symbol *number = map_get(&j->numbers, load);
    if (number)
        return number;
    Fixed *address = (Fixed *)load->operands[0];
    if (address->is_changed)
        refuse_run(j, "the host changes '%s' under two types", name_of(place));
    address->is_changed = true;
    number = new_number(j, name_of(place), place->type);
    JoinItem *item = add_join_item(j, number->name, ACTION_COPY, address, fixed_size(j, load->type));
    item->flags[FLAG_MUST_BE_ABSENT] = true;
    JoinArgument *argument = add_argument(j, number->name, PASS_BY_OBJECT, address);
    argument->item = item;
    argument->symbol = number;
    map_put(j->arena, &j->numbers, load, number);
    map_put(j->arena, &j->first_values, number, (void *)load);
    return number;
}

Scalar read_scalar(Joiner *j, const Node *place) {
    if (place->kind == NODE_VAR && place->symbol->is_host_value)
        return (Scalar){
            .value = fixed_cast(j, place->type, fixed_spelling(j, place->symbol->spelling, place->symbol->guard))};
    if (is_declared_in_run(j, place)) {
        const Scalar *local = local_at(j, place);
        if (!local->value && !local->number)
            walk_again(j, place->symbol);
        return *local;
    }
    const Fixed *load = fixed_load(j, place);
    if (!load)
        return (Scalar){0};
    Symbol *number = map_get(&j->lessons->varies, load) ? number_for(j, place, load) : NULL;
    return (Scalar){number ? NULL : load, number, load->operands[0], load};
}

static void note_store(Joiner *j, Symbol *number, const Fixed *first) {
    map_put(j->arena, &j->first_values, number, j->is_certain ? (void *)fixed_cast(j, number->type, first) : NULL);
    LIST_PUSH(j->arena, j->written, number);
}

void forget_stores(Joiner *j, int count) {
    for (int i = count; i < j->written.count; i++)
        map_put(j->arena, &j->first_values, j->written.items[i], NULL);
}

Scalar change_scalar(Joiner *j, const Node *place, const Fixed *first) {
    look_at(j, place);
    if (!fixed_type(place->type))
        refuse_run(j, "the host changes '%s', which is of type %s", name_of(place),
                   type_describe(j->arena, place->type));
    Scalar scalar = read_scalar(j, place);
    if (!scalar.value && !scalar.number)
        refuse_unknown(j, arena_format(j->arena, "the place of '%s' that the host changes", name_of(place)));
    if (!scalar.number)
        walk_again(j, scalar.identity);
    note_store(j, scalar.number, first);
    return scalar;
}

static void bind_lengths(Joiner *j, const Type *type) {
    for (; type && (type->kind == TYPE_POINTER || type->kind == TYPE_ARRAY); type = type->base) {
        if (!type->length_expression || fixed_length(j, type))
            continue;
        if (!j->activation->caller && type->length_expression->begin < j->join->first->begin)
            refuse_run(j, "the host uses an array type whose length was set earlier");
        const Fixed *length = need_fixed(j, fixed_value(j, type->length_expression), "the length of an array");
        map_put(j->arena, &j->activation->extents, type->length_expression,
                (void *)fixed_cast(j, type_basic(BASIC_LONG), length));
    }
}

Symbol *declare_local(Joiner *j, const Symbol *variable, bool has_initialiser, const Fixed *value) {
    const Type *type = variable->type;
    bool is_automatic = variable->storage == STORAGE_AUTOMATIC || variable->storage == STORAGE_PARAMETER;
    if (variable->kind != SYMBOL_VARIABLE || !is_automatic || !(is_plain_number(type) || type->kind == TYPE_POINTER))
        refuse_run(j, "the host declares '%s', which is no automatic number or pointer", variable->name);
    bool varies = map_get(&j->lessons->varies, variable) || (has_initialiser && !value);
    bind_lengths(j, type);
    bind_lengths(j, parameter_array(variable));
    Scalar *local = ARENA_NEW(j->arena, Scalar);
    local->identity = variable;
    map_put(j->arena, &j->activation->locals, variable, local);
    if (varies)
        note_store(j, local->number = new_number(j, variable->name, type), value);
    else
        local->value = value;
    return local->number;
}

bool define_local(Joiner *j, const Node *place, const Fixed *value) {
    Scalar *local = is_declared_in_run(j, place) ? local_at(j, place) : NULL;
    if (!local || !value || local->value || local->number)
        return false;
    look_at(j, place);
    local->value = value;
    return true;
}

void list_reads(Joiner *j) {
    LIST_FOR (value, j->join->values)
        if (value->kind == FIXED_LOAD && !map_get(&j->numbers, value))
            add_join_item(j, "", ACTION_LINK, value->operands[0], fixed_size(j, value->type));
}

static bool may_lead_to(const Node *node, const void *variable) {
    if (node->kind == NODE_DIRECTIVE)
        LIST_FOR (clause, node->directive->clauses)
            LIST_FOR (operand, clause->operands)
                if (clause_maps(clause) && operand->expression && operand->expression->symbol == variable)
                    return true;
    return node->kind == NODE_OPAQUE || (node->kind == NODE_ADDRESS && node->kids[0]->symbol == variable);
}

bool has_only_its_name(const Join *join, const Symbol *variable) {
    bool is_automatic = variable->storage == STORAGE_AUTOMATIC || variable->storage == STORAGE_PARAMETER;
    return is_automatic && (is_plain_number(variable->type) || variable->type->kind == TYPE_POINTER) &&
           !node_search(join->function, may_lead_to, variable);
}
