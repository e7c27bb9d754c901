/* The items and arguments of a plan as Fortran. An operand is passed as it is spelt, and the runtime gets its address,
 * extents and strides from the descriptor that the host compiler makes. */
#include "translator/acc/access.h"
#include "translator/host/fortran/rewriter.h"

typedef struct HostOperand {
    const char *text;
    const Type *type;
} HostOperand;

unsigned abi_flags(const Item *item) {
    unsigned flags = 0;
    for (int i = 0; i < FLAG_COUNT; i++)
        flags |= (unsigned)item->flags[i] << i;
    return flags;
}

/* Inside host_data a name may stand for a view of the device's copy, which is neither optional nor allocatable. */
const char *guard_of(const FortranRewriter *rewriter, const Symbol *variable) {
    return is_in_host_data(rewriter->plan->construct) ? NULL : variable->guard;
}

static const Type *innermost_element(const Type *type) {
    return type->kind == TYPE_ARRAY ? innermost_element(type->base) : type;
}

bool needs_address(const Type *type) {
    type = innermost_element(type);
    return type->kind == TYPE_RECORD && type->record->has_bound_procedures;
}

static void write_unguarded_call(FortranRewriter *rewriter, const char *call, HostOperand operand) {
    if (!needs_address(operand.type)) {
        write_statement(rewriter, "call %s, %s)", call, operand.text);
        return;
    }
    bool is_scalar = operand.type->kind == TYPE_RECORD && !operand.type->record->is_descriptor;
    write_statement(rewriter, "call accc_f_operand_at(accc_f_address(%s), accc_f_element_bytes(%s)%s)", operand.text,
                    operand.text, is_scalar ? "" : arena_format(rewriter->arena, ", (/ shape(%s), 1 /)", operand.text));
    write_statement(rewriter, "call %s)", call);
}

static void write_holder(FortranRewriter *rewriter, const Node *component) {
    const Node *parent = component->kids[0];
    write_unguarded_call(rewriter,
                         arena_format(rewriter->arena, "accc_f_holder(%lld_4, %lld_4",
                                      (long long)component->member->offset,
                                      (long long)type_size(component->member->type)),
                         (HostOperand){parent->spelling, parent->type});
}

static void write_item(FortranRewriter *rewriter, const Item *item) {
    const Node *holder = item->range.holder;
    const Symbol *variable = reference_root(holder);
    const char *text = item->naming ? reference_title(item->naming->reference, item->naming->reference->spelling)
                                    : symbol_title(variable);
    const char *call = arena_format(rewriter->arena, "accc_f_item(%s, %d_4, %u_4",
                                    fortran_string(rewriter->arena, text), item->action, abi_flags(item));
    const char *guard = guard_of(rewriter, variable);
    open_guard(rewriter, guard, arena_format(rewriter->arena, "call %s)", call));
    write_fortran_item_shape(rewriter, item);
    if (holder->kind == NODE_MEMBER && holds_address(holder->member->type) &&
        rewriter->plan->construct->directive->kind != DIRECTIVE_UPDATE)
        write_holder(rewriter, holder);
    write_unguarded_call(rewriter, call,
                         (HostOperand){text, holder->type->kind == TYPE_POINTER ? holder->type->base : holder->type});
    close_guard(rewriter, guard);
}

void write_fortran_items(FortranRewriter *rewriter, int first, int end) {
    for (int i = first; i < end; i++)
        write_item(rewriter, rewriter->plan->items.items[i]);
}

void write_fortran_wishes(FortranRewriter *rewriter) {
    ArrayLayoutList layouts = rewriter->acc->layouts.items[rewriter->plan->construct->index];
    if (layouts.count == 0)
        return;
    write_fortran_begin(rewriter);
    LIST_FOR (layout, layouts) {
        Buffer words = buffer_new(rewriter->arena);
        LIST_FOR (word, layout->words)
            buffer_printf(&words, "%s%lld_8", word_index ? "," : "", (long long)word);
        const char *guard = guard_of(rewriter, reference_root(layout->reference));
        const char *call = arena_format(rewriter->arena, "accc_f_wish(%s, %d_4, %d_4, (/ %s /)",
                                        fortran_string(rewriter->arena, layout->name), layout->generation,
                                        layout->words.count, words.bytes);
        const Type *type = layout->reference->type;
        open_guard(rewriter, guard, "continue");
        write_unguarded_call(
            rewriter, call, (HostOperand){layout->reference->spelling, type->kind == TYPE_POINTER ? type->base : type});
        close_guard(rewriter, guard);
    }
    write_fortran_drop(rewriter);
}

/* A statement may have only 19 continuation lines, and no literal of kind 4 is the least integer of that kind. */
void write_fortran_footprint(FortranRewriter *rewriter) {
    enum { WORDS_PER_CALL = 64 };
    const Plan *plan = rewriter->plan;
    for (int first = 0; first < plan->footprint.count; first += WORDS_PER_CALL) {
        Buffer words = buffer_new(rewriter->arena);
        int count = 0;
        for (; count < WORDS_PER_CALL && first + count < plan->footprint.count; count++) {
            int32_t word = plan->footprint.items[first + count];
            buffer_printf(&words, "%s%ld_8", count ? "," : "", (long)word);
        }
        write_statement(rewriter, "call accc_f_footprint(%d_4, (/ %s /))", count, words.bytes);
    }
}

/* Adding a 64-bit zero converts without naming an intrinsic, which a variable of the user's might hide. */
static const char *as_long(Arena *arena, const char *text) {
    return arena_format(arena, "0_8 + (%s)", text);
}

/* Most arguments are bounds and strides, and descriptors for them would take a third of gfortran's time. */
void write_fortran_integer(FortranRewriter *rewriter, const char *text, const char *guard) {
    open_guard(rewriter, guard, "call accc_f_integer(0_8)");
    write_statement(rewriter, "call accc_f_integer(%s)", as_long(rewriter->arena, text));
    close_guard(rewriter, guard);
}

static void write_argument(FortranRewriter *rewriter, const Capture *capture, Passing passing, int item_number) {
    const Symbol *variable = capture->symbol;
    const char *guard = guard_of(rewriter, variable);
    HostOperand operand = {symbol_title(variable), variable->type};
    if (capture->kind == CAPTURE_EXTENT) {
        const Node *extent = capture->extent;
        operand =
            (HostOperand){extent->spelling ? extent->spelling : symbol_title(extent->symbol), type_basic(BASIC_LONG)};
    }
    if (capture->kind == CAPTURE_EXTENT || variable->is_host_value) {
        if (passing == PASS_BY_VALUE && !item_number && type_is_integer(operand.type)) {
            write_fortran_integer(rewriter, operand.text, guard);
            return;
        }
        operand = (HostOperand){as_long(rewriter->arena, operand.text), type_basic(BASIC_LONG)};
    }
    const char *name = fortran_string(rewriter->arena, passing == PASS_BY_VALUE ? "" : symbol_title(variable));
    const char *call = arena_format(rewriter->arena, "accc_f_argument(%s, %d_4, %d_4", name, passing, item_number);
    open_guard(rewriter, guard, arena_format(rewriter->arena, "call %s)", call));
    write_unguarded_call(rewriter, call, operand);
    close_guard(rewriter, guard);
}

void write_fortran_arguments(FortranRewriter *rewriter, int item_count) {
    const Plan *plan = rewriter->plan;
    LIST_FOR (argument, plan->arguments) {
        bool has_item = argument.item && argument.item->plan == plan && argument.item->index < item_count;
        write_argument(rewriter, argument.capture, argument.passing, has_item ? argument.item->index + 1 : 0);
    }
}

void write_fortran_address(FortranRewriter *rewriter, const Symbol *variable) {
    const char *call = arena_format(rewriter->arena, "accc_f_argument('', %d_4, 0_4", PASS_BY_OBJECT);
    open_guard(rewriter, variable->guard, arena_format(rewriter->arena, "call %s)", call));
    write_unguarded_call(rewriter, call, (HostOperand){symbol_title(variable), variable->type});
    close_guard(rewriter, variable->guard);
}
