add_library(accc_xmp_translator STATIC
    array_statements.c
    c/clauses.c
    c/cycles.c
    c/data.c
    c/jumps.c
    c/library_calls.c
    c/loop_edits.c
    c/loops.c
    c/objects.c
    c/references.c
    c/rewrite_c.c
    c/statements.c
    c/sweeps.c
    c/words.c
    check_declarations.c
    check_loops.c
    check_splits.c
    check_statements.c
    code.c
    communication.c
    declarations.c
    fortran/constructs.c
    fortran/declarations.c
    fortran/edits.c
    fortran/hooks.c
    fortran/names.c
    fortran/output.c
    fortran/recipes.c
    fortran/references.c
    fortran/storage.c
    fortran/units.c
    fortran/rewrite_fortran.c
    loops.c
    node_numbers.c
    objects.c
    ownership.c
    reductions.c
    split_loops.c
    statements.c
)
accc_export_folder(accc_xmp_translator translator/xmp)
target_link_libraries(accc_xmp_translator PUBLIC accc_acc)
# For the numbers in accc_xmp_abi.h, which the generated calls pass.
target_include_directories(accc_xmp_translator PRIVATE ${PROJECT_SOURCE_DIR}/runtime/include)
