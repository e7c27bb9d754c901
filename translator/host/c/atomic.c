/* An atomic construct outside any region, which the program's own threads may run at the same time. */
#include "translator/acc/forms.h"
#include "translator/host/c/rewriter.h"

/* The parts of the statement as C. */
typedef struct AtomicText {
    const char *target, *operand, *capture;
} AtomicText;

/* Anything else would need libatomic, and the user's link line does not have that. */
static bool is_one_word(const Node *target) {
    const Type *type = target->type;
    return type_size(type) <= 8 && type->kind != TYPE_COMPLEX && !(type->qualifiers & QUALIFIER_ATOMIC) &&
           !(target->kind == NODE_MEMBER && target->member->bit_width);
}

static bool print_parts(Rewriter *rewriter, const AtomicForm *form, AtomicText *text) {
    *text =
        (AtomicText){c_expression(rewriter, form->target), form->operand ? c_expression(rewriter, form->operand) : "1",
                     form->capture ? c_expression(rewriter, form->capture) : ""};
    return text->target && text->operand && text->capture;
}

static void write_exchange(Rewriter *rewriter, const AtomicForm *form, const char *operand) {
    const char *type = form->operand ? c_basic_type(form->operand->type) : NULL;
    write_line(rewriter, "%s __accc_operand = %s;", type ? type : "__auto_type", operand);
    if (form->operation == NODE_ASSIGN)
        write_line(rewriter, "do __accc_new = __accc_operand;");
    else if (form->operand_is_first)
        write_line(rewriter, "do __accc_new = __accc_operand %s __accc_old;", c_operator(form->operation));
    else
        write_line(rewriter, "do __accc_new = __accc_old %s __accc_operand;", c_operator(form->operation));
    write_line(rewriter, "while (!__atomic_compare_exchange(__accc_target, &__accc_old, &__accc_new, 1, "
                         "__ATOMIC_SEQ_CST, __ATOMIC_RELAXED));");
}

static void write_atomic(Rewriter *rewriter, const AtomicForm *form, const AtomicText *text) {
    write_line(rewriter, "{");
    write_line(rewriter, "__auto_type __accc_target = &%s;", text->target);
    write_line(rewriter, "__typeof__(((void)0, *__accc_target)) __accc_old, __accc_new;");
    write_line(rewriter, "__atomic_load(__accc_target, &__accc_old, __ATOMIC_SEQ_CST);");
    if (form->stores)
        write_exchange(rewriter, form, text->operand);
    if (form->capture)
        write_line(rewriter, "%s = %s;", text->capture, form->captures_new_value ? "__accc_new" : "__accc_old");
}

void rewrite_host_atomic(Rewriter *rewriter) {
    const Construct *construct = rewriter->plan->construct;
    AtomicForm form;
    FormFault fault;
    AtomicText text;
    if (match_atomic(rewriter->arena, construct->node, &form, &fault) && is_one_word(form.target) &&
        print_parts(rewriter, &form, &text)) {
        write_atomic(rewriter, &form, &text);
        replace_construct(rewriter);
        return;
    }
    if (!acc_is_device_function(rewriter->acc, construct->function->symbol))
        diag_warning(rewriter->acc->unit->diagnostics, construct->node->loc,
                     "this statement is not atomic among host threads: %s",
                     is_one_word(form.target) ? "assign its operands to variables first"
                                              : "the host has no atomic instruction for its location");
    replace_directive(rewriter, NULL);
}
