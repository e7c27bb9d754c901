add_library(accc_tune_space STATIC
    space/candidate.c space/draft.c space/genes.c space/load.c space/loops.c space/profile.c space/retuning.c
    space/schedules.c space/space.c space/trial.c
    space/data/allocations.c space/data/globals.c space/data/placement.c space/data/residence.c space/data/sections.c
    space/data/subscripts.c space/data/updates.c
    space/sketch/c_mentions.c space/sketch/c_steps.c space/sketch/c_values.c space/sketch/formula.c
    space/sketch/fortran_mentions.c space/sketch/fortran_steps.c space/sketch/fortran_values.c space/sketch/sketch.c
    space/sketch/summary.c space/sketch/user_directive.c
    space/text/edits.c space/text/listing.c space/text/stand_in.c)
accc_export_folder(accc_tune_space frontend/tune)
target_link_libraries(accc_tune_space PUBLIC accc_driver)
accc_embed_text(accc_tune_space profile_c space/profile_c.inc)
accc_embed_text(accc_tune_space profile_fortran space/profile_fortran.inc)

add_executable(accc-tune
    placements.c
    command/main.c command/messages.c command/request.c command/settings.c
    measure/baseline.c measure/builder.c measure/compilation.c measure/job.c measure/ledger.c measure/log.c
    measure/numbers.c measure/project_copy.c measure/reference.c measure/run.c measure/runner.c
    measure/standard_input.c
    report/chart.c report/diff.c report/findings.c report/html.c report/report.c
    search/confirmation.c search/exhaustive.c search/genetic.c search/mutations.c search/pruning.c search/search.c)
target_link_libraries(accc-tune PRIVATE accc_tune_space m)
install(TARGETS accc-tune RUNTIME DESTINATION bin)
