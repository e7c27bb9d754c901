add_library(accc_mncore_objects OBJECT
    mncore.c numbers.c timing.c
    assembly/debug.c assembly/fault.c assembly/moves.c assembly/opcodes.c assembly/operands.c assembly/parse.c
    assembly/scanner.c assembly/signatures.c assembly/statement.c
    checks/hazards.c checks/issue.c checks/pending.c
    engine/alu.c engine/alu_16.c engine/alu_32.c engine/alu_64.c
    engine/block_float.c engine/conversions.c engine/debug.c engine/doubles.c engine/singles.c engine/l1bm.c engine/l2bm.c
    engine/halves.c engine/matrix.c engine/matrix_product.c engine/mau.c engine/moves.c engine/pe_memory.c
    engine/reduce.c engine/reduce_16.c engine/reduce_32.c engine/reduce_64.c engine/rows.c engine/state.c engine/step.c)
accc_export_folder(accc_mncore_objects simulators)
target_link_libraries(accc_mncore_objects PUBLIC m)
# The engine's loops must be vectorised, and each of their floating-point operations must round as it is written.
target_compile_options(accc_mncore_objects PRIVATE -O3 -fno-fast-math -ffp-contract=off -fno-trapping-math)

add_library(accc_mncore_simulator STATIC)
target_link_libraries(accc_mncore_simulator PUBLIC accc_mncore_objects)

add_library(mncore SHARED)
set_target_properties(mncore PROPERTIES SOVERSION 1)
target_link_libraries(mncore PRIVATE accc_mncore_objects)
install(TARGETS mncore LIBRARY DESTINATION ${ACCC_LIBRARY_DIR})
