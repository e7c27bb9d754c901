target_sources(accc_acc PRIVATE
    c/atomic.c
    c/code.c
    c/deferral.c
    c/directives.c
    c/expression.c
    c/host_data.c
    c/items.c
    c/joins.c
    c/shapes.c
    c/unit.c
    choices.c
    fortran/companion.c
    fortran/deferral.c
    fortran/directives.c
    fortran/host_data.c
    fortran/items.c
    fortran/joins.c
    fortran/returns.c
    fortran/shapes.c
    fortran/stray_loops.c
    fortran/text.c
    fortran_string.c
    rewrite_c.c
    rewrite_fortran.c
    splice.c
)
accc_export_folder(accc_acc translator/host)
