include(${CMAKE_CURRENT_LIST_DIR}/expressions.cmake)
target_sources(accc_fortran_frontend PRIVATE
    fortran_frontend.c
    lower/cache.c
    lower/calls.c lower/clauses.c lower/declare.c lower/directives.c lower/host_code.c lower/local_lifetimes.c
    lower/host_flow.c lower/loops.c lower/messages.c lower/pointers.c
    lower/outer_variables.c lower/procedures.c lower/scalar_code.c lower/section_bounds.c
    lower/statements.c lower/temporaries.c
    lower/types.c lower/variables.c lower/walk.c)
