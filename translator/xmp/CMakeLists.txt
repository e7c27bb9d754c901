add_library(accc_xmp_translator STATIC
    c/clauses.c
    c/cycles.c
    c/data.c
    c/hooks.c
    c/jumps.c
    c/library_calls.c
    c/loop_edits.c
    c/loops.c
    c/objects.c
    c/references.c
    c/rewrite_c.c
    c/sweeps.c
    c/words.c
    calls/array_statements.c
    calls/code.c
    calls/communication.c
    calls/declarations.c
    calls/loops.c
    calls/node_numbers.c
    calls/ownership.c
    calls/reductions.c
    calls/split_loops.c
    calls/statements.c
    check/check.c
    check/declarations.c
    check/loops.c
    check/names.c
    check/splits.c
    check/statements.c
    fortran/constructs.c
    fortran/declarations.c
    fortran/edits.c
    fortran/hooks.c
    fortran/names.c
    fortran/output.c
    fortran/recipes.c
    fortran/references.c
    fortran/rewrite_fortran.c
    fortran/storage.c
    fortran/units.c
    objects.c
)
accc_export_folder(accc_xmp_translator translator/xmp)
target_link_libraries(accc_xmp_translator PUBLIC accc_acc)
# For the numbers in accc_xmp_abi.h, which the generated calls pass.
target_include_directories(accc_xmp_translator PRIVATE ${PROJECT_SOURCE_DIR}/runtime/include)
