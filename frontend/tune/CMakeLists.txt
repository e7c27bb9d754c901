add_library(accc_tune_space STATIC
    space/allocations.c space/c_mentions.c space/c_steps.c space/c_values.c space/candidate.c space/draft.c
    space/edits.c space/formula.c space/fortran_mentions.c space/fortran_steps.c space/fortran_values.c space/genes.c
    space/globals.c space/listing.c space/load.c space/loops.c space/placement.c space/profile.c space/residence.c space/retuning.c
    space/schedules.c space/sections.c space/sketch.c space/space.c space/subscripts.c space/summary.c space/trial.c
    space/updates.c space/user_directive.c)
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
    search/exhaustive.c search/genetic.c search/mutations.c search/pruning.c search/search.c)
target_link_libraries(accc-tune PRIVATE accc_tune_space m)
install(TARGETS accc-tune RUNTIME DESTINATION bin)
