# Expressions, array syntax and intrinsics.
set(lower_expression_sources
    assignments.c bit_intrinsics.c characters.c constants.c control.c designators.c expressions.c forall.c
    inquiry_intrinsics.c nodes.c numeric_intrinsics.c objects.c operators.c overlap.c reduction_intrinsics.c
    shape_intrinsics.c)
list(TRANSFORM lower_expression_sources PREPEND lower/)
target_sources(accc_fortran_frontend PRIVATE ${lower_expression_sources})
