target_sources(accc_fortran_frontend PRIVATE
    semantics/api_declarations.c
    semantics/calls.c
    semantics/constructors.c
    semantics/data.c
    semantics/declarations.c
    semantics/derived_types.c
    semantics/designators.c
    semantics/entities.c
    semantics/expressions.c
    semantics/fold_arrays.c
    semantics/fold_bits.c
    semantics/fold_characters.c
    semantics/fold_inquiries.c
    semantics/fold_numbers.c
    semantics/fold_operators.c
    semantics/intrinsic_table.c
    semantics/intrinsics.c
    semantics/literals.c
    semantics/lookup.c
    semantics/operators.c
    semantics/scopes.c
    semantics/shapes.c
    semantics/types.c
    semantics/values.c
)
target_link_libraries(accc_fortran_frontend PRIVATE m)
