find_package(ZLIB REQUIRED)

add_library(accc_fortran_frontend STATIC
    detection.c fortran_frontend.c
    lower/nodes.c lower/outer_variables.c lower/procedures.c lower/types.c lower/variables.c
    lower/directives/cache.c lower/directives/clauses.c lower/directives/declare.c lower/directives/directives.c
    lower/directives/routines.c lower/directives/section_bounds.c lower/directives/temporaries.c
    lower/expressions/calls.c lower/expressions/characters.c lower/expressions/constants.c lower/expressions/control.c
    lower/expressions/designators.c lower/expressions/expressions.c lower/expressions/objects.c
    lower/expressions/operators.c lower/expressions/overlap.c
    lower/host/host_code.c lower/host/host_flow.c lower/host/local_lifetimes.c lower/host/scalar_code.c
    lower/intrinsics/bits.c lower/intrinsics/characters.c lower/intrinsics/inquiries.c lower/intrinsics/numbers.c
    lower/intrinsics/reductions.c lower/intrinsics/shapes.c
    lower/statements/assignments.c lower/statements/forall.c lower/statements/loops.c lower/statements/messages.c
    lower/statements/pointers.c lower/statements/statements.c
    modules/bindings.c modules/constants.c modules/entities.c modules/intrinsic_modules.c modules/items.c
    modules/module_file.c modules/result_bounds.c modules/soundness.c
    semantics/api_declarations.c semantics/data.c semantics/declarations.c semantics/derived_types.c
    semantics/entities.c semantics/lookup.c semantics/scopes.c semantics/types.c
    semantics/expressions/calls.c semantics/expressions/constructors.c semantics/expressions/designators.c
    semantics/expressions/expressions.c semantics/expressions/intrinsic_table.c semantics/expressions/intrinsics.c
    semantics/expressions/literals.c semantics/expressions/operators.c
    semantics/folding/arrays.c semantics/folding/bits.c semantics/folding/characters.c semantics/folding/inquiries.c
    semantics/folding/numbers.c semantics/folding/operators.c semantics/folding/shapes.c semantics/folding/values.c
    syntax/queries.c syntax/scanner.c syntax/source_text.c syntax/unit.c
    syntax/lines/fixed_form.c syntax/lines/free_form.c syntax/lines/joiner.c
    syntax/statements/declaration.c syntax/statements/directive.c syntax/statements/execution.c
    syntax/statements/expression.c syntax/statements/literal.c syntax/statements/specification.c
    syntax/statements/statement.c syntax/statements/type_spec.c syntax/statements/unit_header.c
    syntax/structure/constructs.c syntax/structure/placement.c syntax/structure/program_units.c
    syntax/structure/shared_labels.c syntax/structure/structure.c
    xmp/assignments.c xmp/descriptions.c xmp/directives.c xmp/jumps.c xmp/lines.c xmp/loops.c xmp/mentions.c
    xmp/outline.c xmp/places.c xmp/variables.c
)
target_link_libraries(accc_fortran_frontend PUBLIC accc_xcodeml accc_directives PRIVATE ZLIB::ZLIB m)
accc_export_folder(accc_fortran_frontend frontend/fortran)
