add_library(accc_acc STATIC
    acc_unit.c
    access.c
    atomic_form.c
    captures.c
    check_declare.c
    check_jumps.c
    check_levels.c
    check_nesting.c
    check_operands.c
    check_private_copies.c
    check_references.c
    check_routines.c
    check_statements.c
    excerpt.c
    levels.c
    lifetimes.c
    loop_form.c
    outline.c
    plan.c
    plan_members.c
    plan_records.c
    plan_variables.c
    range.c
    reach.c
    subscript_range.c
    uses.c
    ../host/c_atomic.c
    ../host/c_code.c
    ../host/c_directives.c
    ../host/c_expression.c
    ../host/c_host_data.c
    ../host/c_items.c
    ../host/c_unit.c
    ../host/c_words.c
    ../host/rewrite_c.c
    ../host/splice.c
)
accc_export_folder(accc_acc translator/acc)
accc_export_folder(accc_acc translator/host)
target_link_libraries(accc_acc PUBLIC accc_xcodeml)
