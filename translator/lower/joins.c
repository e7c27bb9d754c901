/* Joins. Each of their compute constructs becomes a region of its own, for the passes to treat as they do the original.
 * The host code waits beside them, with an empty block wherever one runs, until join_regions puts the two together. */
#include "translator/acc/joins/joins.h"
#include "translator/lower/lowering.h"

typedef struct JoinLowering {
    const Join *join;
    IrJoin *lowered;
    const Part *part;
    IrBuilder host; /* Where the part stands in the host code. */
} JoinLowering;

static bool is_same_argument(const IrVar *a, const IrVar *b) {
    return a->argument == b->argument && a->source == b->source && ir_same_type(a->type, b->type);
}

IrVar *shared_argument(Lowering *l, IrVar *argument) {
    if (!l->join)
        return argument;
    IrJoin *lowered = l->join->lowered;
    LIST_FOR (known, lowered->arguments) {
        if (!is_same_argument(known, argument))
            continue;
        known->reach = known->reach == argument->reach ? known->reach : REACH_ANY_POINTER;
        known->is_whole_object &= argument->is_whole_object;
        return known;
    }
    LIST_PUSH(l->arena, lowered->arguments, argument);
    return argument;
}

static IrVar *new_argument(Lowering *l, const JoinArgument *argument, const IrType *type, IrSource source) {
    IrVar *variable = ir_new_variable(l->b, argument->name, type, source);
    variable->argument = argument->index;
    return variable;
}

static IrExpr *value_argument(Lowering *l, const JoinArgument *argument) {
    const IrType *type = lower_type(l, argument->host->type);
    return ir_variable(l->b, shared_argument(l, new_argument(l, argument, type, SOURCE_VALUE)));
}

IrExpr *joined_size(Lowering *l, const Operand *operand) {
    return value_argument(l, map_get(&l->join->part->sizes, operand));
}

IrExpr *value_before_part(Lowering *l, const char *name, IrExpr *value) {
    IrExpr *variable = ir_variable(l->b, ir_new_variable(l->b, name, value->type, SOURCE_LAUNCHER));
    ir_assign(l->join->host, variable, value);
    return variable;
}

/* A pointer that has no value yet has no choices, and is null. */
static IrExpr *chosen_pointer(Lowering *l, const Handover *handover, IrExpr *address) {
    const IrType *type = lower_type(l, handover->capture->symbol->type);
    IrExpr *chosen = ir_number(l->b, type, 0);
    LIST_FOR (choice, handover->choices) {
        IrExpr *pointer =
            ir_variable(l->b, shared_argument(l, new_argument(l, choice.pointer, type, SOURCE_DEVICE_ADDRESS)));
        IrExpr *is_meant = ir_binary(l->b, IR_EQUAL, address, value_argument(l, choice.address));
        chosen = choice_index ? ir_select(l->b, is_meant, pointer, chosen) : pointer;
    }
    return chosen;
}

/* The value that the host code has now, in a place that the region can use as it would the variable. */
static IrExpr *hand_over(Lowering *l, const Handover *handover, IrExpr *number) {
    const Capture *capture = handover->capture;
    const char *name = capture->symbol->name;
    if (capture->kind != CAPTURE_OBJECT) {
        IrExpr *value = value_before_part(
            l, name, capture->symbol->type->kind == TYPE_POINTER ? chosen_pointer(l, handover, number) : number);
        return capture->is_written ? ir_temporary(l->b, name, value) : value;
    }
    IrVar *memory = ir_new_variable(l->b, name, ir_pointer_type(l->arena, number->type), SOURCE_SCRATCH);
    memory->owner = TEAM_DEVICE;
    memory->definition = ir_i64(l->b, number->type->size);
    IrExpr *shared = shared_number(l->b, name, ir_dereference(l->b, ir_variable(l->b, memory)));
    ir_assign(l->join->host, shared, number);
    return shared;
}

void lower_part(Lowering *l, const Node *directive) {
    const Part *part = l->join->part = map_get(&l->join->join->parts, directive);
    IrBuilder host = l->join->host = l->b;
    Frame *host_frame = l->frame, frame = {.acc = host_frame->acc};
    l->frame = &frame;
    l->b = ir_detached(host);
    LIST_FOR (handover, part->handovers)
        bind_symbol(l, handover.capture->symbol,
                    hand_over(l, &handover, map_get(&host_frame->places, handover.number)));
    IrRegion *region = lower_region(l, &part->region);
    region->argument_count = l->join->join->arguments.count;
    ir_open_block(host);
    LIST_PUSH(l->arena, l->join->lowered->parts, ((IrPart){region, ir_last_statement(host)}));
    LIST_FOR (handover, part->handovers)
        if (handover.comes_back)
            ir_assign(host, map_get(&host_frame->places, handover.number),
                      map_get(&frame.places, handover.capture->symbol));
    l->frame = host_frame;
    l->b = host;
}

/* The host code works on a variable of its own. Adds the statement that stores it to `epilogue`. */
static void bind_changed_number(Lowering *l, const JoinArgument *argument, IrBuilder epilogue) {
    const IrType *pointer = ir_pointer_type(l->arena, lower_type(l, argument->symbol->type));
    IrVar *address = new_argument(l, argument, pointer, SOURCE_DEVICE_ADDRESS);
    address->reach = REACH_NAME_ONLY;
    IrExpr *result = shared_number(l->b, argument->name, ir_dereference(l->b, ir_variable(l->b, address)));
    IrExpr *own = ir_temporary(l->b, argument->name, result);
    bind_symbol(l, argument->symbol, own);
    ir_assign(epilogue, result, own);
}

void lower_join(Lowering *l, const void *source) {
    const Join *join = source;
    l->b.loc = join->first->loc;
    IrBuilder code = l->b = ir_detached(l->b), epilogue = ir_detached(code);
    IrJoin *lowered = ARENA_NEW(l->arena, IrJoin);
    *lowered = (IrJoin){code.loc, join->arguments.count, .code = code.block};
    LIST_PUSH(l->arena, l->b.module->joins, lowered);
    l->join = ARENA_NEW(l->arena, JoinLowering);
    *l->join = (JoinLowering){join, .lowered = lowered};
    LIST_FOR (argument, join->arguments) {
        if (argument->symbol && argument->passing == PASS_BY_VALUE)
            bind_symbol(l, argument->symbol, value_argument(l, argument));
        else if (argument->symbol)
            bind_changed_number(l, argument, epilogue);
    }
    lower_into(l, code, join->code);
    ir_append_all(code, epilogue.block);
}
