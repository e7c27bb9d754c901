target_sources(accc_mncore_stream PRIVATE
    code/assembly.c code/block.c code/compile.c code/emit.c code/evaluate.c code/graph.c code/interner.c
    code/schedule/placement.c code/schedule/program.c code/schedule/scheduler.c code/schedule/search.c
    code/schedule/timetable.c
    code/select/builder.c code/select/conversions.c code/select/exact_functions.c code/select/exponentials.c
    code/select/functions.c code/select/integers.c code/select/pairs.c code/select/polynomials.c
    code/select/quotients.c code/select/select.c code/select/special_functions.c code/select/trigonometry.c)
