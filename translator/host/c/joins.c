/* The host code of a join. A function at the end of the file computes its fixed values and tries the launch.
 *     A; B;   =>   { if (accc_may_join(...) && __accc_join_7((void *[]){&n, &s})) { } else { A; B; } } */
#include "translator/acc/joins/joins.h"
#include "translator/host/c/rewriter.h"

const char *join_function(Rewriter *rewriter, const Join *join) {
    return arena_format(rewriter->arena, "__accc_join_%d", join->index);
}

void declare_join_functions(Rewriter *rewriter) {
    LIST_FOR (join, rewriter->acc->joins)
        write_line(rewriter, "static int %s(void *const *);", join_function(rewriter, join));
}

/* What only the code at the run can name is an input of the function. These come first, and then the outer items. */
static bool is_input(const Rewriter *rewriter, const Fixed *value) {
    if (value->kind == FIXED_ADDRESS)
        return !value->variable->symbol->is_file_scope || acc_is_fortran(rewriter->acc);
    return value->kind == FIXED_EXTENT || value->kind == FIXED_SPELT;
}

typedef struct JoinCall {
    Buffer copies_in, inputs, copies_out;
} JoinCall;

/* A variable whose address is taken is slower in all of its function, so the join gets a copy where it can. */
static void add_input(Rewriter *rewriter, const Join *join, const Fixed *value, JoinCall *call) {
    const Symbol *symbol = value->variable->symbol;
    const char *variable = c_expression(rewriter, value->variable);
    const char *copy = arena_format(rewriter->arena, "__accc_input_%d_%d", join->index, value->index);
    if (value->kind == FIXED_EXTENT) {
        write_line(rewriter, "long %s;", copy);
        buffer_printf(&call->copies_in, "%s = %s, ", copy,
                      c_extent(rewriter, value->variable, variable, (int)value->integer));
    } else if (has_only_its_name(join, symbol)) {
        const char *type = symbol->type->kind == TYPE_POINTER ? "void *" : c_basic_type(symbol->type);
        write_line(rewriter, "%s %s;", type, copy);
        buffer_printf(&call->copies_in, "%s = (%s)*&%s, ", copy, type, variable);
        if (value->is_changed)
            buffer_printf(&call->copies_out, "%s = %s; ", variable, copy);
    } else {
        copy = variable;
    }
    buffer_printf(&call->inputs, "(void *)&%s, ", copy);
}

static const char *opening_of(Rewriter *rewriter, const Join *join) {
    JoinCall call = {buffer_new(rewriter->arena), buffer_new(rewriter->arena), buffer_new(rewriter->arena)};
    write_line(rewriter, "{");
    LIST_FOR (value, join->values)
        if (is_input(rewriter, value))
            add_input(rewriter, join, value, &call);
    LIST_FOR (argument, join->arguments)
        if (argument->outer_item)
            buffer_printf(&call.inputs, "%s, ", c_item_address(rewriter, argument->outer_item));
    allow_unset_variables(rewriter);
    write_line(rewriter, "if (accc_may_join(__accc_unit(), %d, %s, %d) && (%s%s((void *[]){%s0}))) {", join->index,
               c_string(rewriter, join->first->loc.file), join->first->loc.line, call.copies_in.bytes,
               join_function(rewriter, join), call.inputs.bytes);
    write_line(rewriter, "#pragma GCC diagnostic pop");
    write_line(rewriter, "%s} else {", call.copies_out.bytes);
    return take_code(rewriter);
}

void prepare_joins(Rewriter *rewriter) {
    LIST_FOR (join, rewriter->acc->joins)
        if (join->function == rewriter->function)
            LIST_PUSH(rewriter->arena, rewriter->join_openings, opening_of(rewriter, join));
}

void place_joins(Rewriter *rewriter) {
    LIST_FOR (join, rewriter->acc->joins) {
        splice_edit(&rewriter->splice, EDIT_CODE, join->first->begin, join->first->begin,
                    rewriter->join_openings.items[join_index]);
        splice_edit(&rewriter->splice, EDIT_WORDS, join->last->end, join->last->end, " }}");
    }
}

static const char *name_of(Rewriter *rewriter, const Fixed *value) {
    return value ? arena_format(rewriter->arena, "__accc_%d", value->index) : "0";
}

static const char *spell_operation(Rewriter *rewriter, const Fixed *value) {
    static const char *const prefixes[NODE_KIND_COUNT] = {
        [NODE_CAST] = "", [NODE_NEGATE] = "-", [NODE_NOT] = "!", [NODE_COMPLEMENT] = "~"};
    const char *first = name_of(rewriter, value->operands[0]), *second = name_of(rewriter, value->operands[1]);
    if (prefixes[value->operation])
        return arena_format(rewriter->arena, "%s%s", prefixes[value->operation], first);
    if (value->operation == NODE_CONDITIONAL)
        return arena_format(rewriter->arena, "%s ? %s : %s", first, second, name_of(rewriter, value->operands[2]));
    return arena_format(rewriter->arena, "%s %s %s", first, c_operator(value->operation), second);
}

static const char *spell_value(Rewriter *rewriter, const Fixed *value, int *input) {
    Arena *arena = rewriter->arena;
    if (is_input(rewriter, value))
        return arena_format(arena, "%s__accc_inputs[%d]", value->kind == FIXED_ADDRESS ? "" : "*(long *)", (*input)++);
    switch (value->kind) {
    case FIXED_NUMBER:
        return type_is_integer(value->type) ? arena_format(arena, "%lluULL", (unsigned long long)value->integer)
                                            : arena_format(arena, "%.21LeL", value->real);
    case FIXED_ADDRESS:
        return global_address(rewriter, value->variable->symbol);
    case FIXED_LOAD:
        return arena_format(arena,
                            "((struct __attribute__((__packed__, __may_alias__)) { %s __accc_is; } *)%s)->__accc_is",
                            c_basic_type(value->type), name_of(rewriter, value->operands[0]));
    default:
        return spell_operation(rewriter, value);
    }
}

static void write_value(Rewriter *rewriter, const Fixed *value, int *input) {
    const char *type = c_basic_type(value->type), *name = name_of(rewriter, value);
    const char *spelling = spell_value(rewriter, value, input);
    write_line(rewriter, "%s %s __attribute__((__unused__)) = (%s)(%s);", type, name, type, spelling);
    if (value->is_required)
        write_line(rewriter, "if (!%s) return 0;", name);
}

static const char *spell_bounds(Rewriter *rewriter, const JoinItem *item) {
    Buffer bounds = buffer_new(rewriter->arena);
    LIST_FOR (bound, item->bounds)
        buffer_printf(&bounds, "{%s, %s, %s, %d}, ", name_of(rewriter, bound.lower), name_of(rewriter, bound.length),
                      name_of(rewriter, bound.stride), bound.is_indirect);
    return bounds.length ? arena_format(rewriter->arena, "(AcccBound[]){%s}", bounds.bytes) : "0";
}

static void write_join_items(Rewriter *rewriter, const Join *join) {
    write_line(rewriter, "const AcccItem __accc_items[] = {");
    LIST_FOR (item, join->items)
        write_line(rewriter, "{%s, %s, %s, (void *)%s, (void *)%s, %s, %d, %s},", c_string(rewriter, item->name),
                   c_action(item->action), c_flags(rewriter, item->flags), name_of(rewriter, item->base),
                   name_of(rewriter, item->pointer), name_of(rewriter, item->element_size), item->bounds.count,
                   spell_bounds(rewriter, item));
    write_line(rewriter, "{0}};");
}

static void write_join_arguments(Rewriter *rewriter, const Join *join, int input) {
    Arena *arena = rewriter->arena;
    write_line(rewriter, "const AcccArgument __accc_arguments[] = {");
    LIST_FOR (argument, join->arguments) {
        const char *item = argument->outer_item ? arena_format(arena, "__accc_inputs[%d]", input++)
                           : argument->item     ? arena_format(arena, "&__accc_items[%d]", argument->item->index)
                                                : "0";
        write_line(rewriter, "{%s, %s, (void *)%s%s, %s},", c_string(rewriter, argument->name),
                   c_passing(argument->passing), argument->passing == PASS_BY_VALUE ? "&" : "",
                   name_of(rewriter, argument->host), item);
    }
    write_line(rewriter, "{0}};");
}

/* Inlined, it would draw warnings about the variables that have no value yet. */
void define_join_functions(Rewriter *rewriter) {
    LIST_FOR (join, rewriter->acc->joins) {
        write_line(rewriter, "__attribute__((__noinline__)) static int %s(void *const *__accc_inputs) {",
                   join_function(rewriter, join));
        int input = 0;
        LIST_FOR (value, join->values)
            write_value(rewriter, value, &input);
        write_join_items(rewriter, join);
        write_join_arguments(rewriter, join, input);
        write_line(rewriter,
                   "const AcccDirective __accc_directive = {%s, %d, ACCC_ASYNC_SYNC, 0, 0, 0, %d, __accc_items};",
                   c_string(rewriter, join->first->loc.file), join->first->loc.line, join->items.count);
        write_line(rewriter,
                   "return accc_%scompute_joined(__accc_unit(), %d, &__accc_directive, %d, __accc_arguments);",
                   acc_is_fortran(rewriter->acc) ? "fortran_" : "", join->index, join->arguments.count);
        write_line(rewriter, "}");
    }
}
