add_library(accc_ir STATIC
    ir/build_expression.c ir/build_statement.c ir/clone.c ir/counting.c
    ir/dump.c ir/type.c ir/values.c ir/verify.c ir/walk.c)
accc_export_folder(accc_ir translator/ir)
target_link_libraries(accc_ir PUBLIC accc_xcodeml m)

add_subdirectory(acc)

add_library(accc_translator STATIC
    translate.c
    translation.c
    analysis/aliasing.c
    analysis/flow.c
    analysis/launch_values.c
    analysis/strides.c
    analysis/temporaries.c
    analysis/usage.c
    lower/arithmetic.c
    lower/atomics.c
    lower/cache.c
    lower/calls.c
    lower/complex_calls.c
    lower/expressions.c
    lower/library_calls.c
    lower/loops.c
    lower/math_calls.c
    lower/message_calls.c
    lower/places.c
    lower/private_data.c
    lower/read_only_parameters.c
    lower/regions.c
    lower/statements.c
    lower/types.c
    lower/variables.c
    optimize/count_loops.c
    optimize/expand_counted_loops.c
    optimize/split_into_tiles.c
    optimize/stage_in_local_memory.c
    optimize/staging/box.c
    optimize/staging/control_flow.c
    optimize/staging/emit.c
    optimize/staging/hazards.c
    optimize/staging/loops.c
    optimize/staging/plan.c
    optimize/staging/plan_reuse.c
    optimize/staging/plan_sections.c
    optimize/staging/polynomial.c
    optimize/staging/survey.c
    optimize/staging/sweep.c
    optimize/staging/tiling.c
    optimize/tidy.c
    optimize/choose_grain.c
    optimize/compare_extremes.c
    optimize/cut_into_strips.c
    optimize/jam_inner_loops.c
    optimize/strided_sums.c
    optimize/widen_vectors.c
    optimize/align_rows.c
    optimize/collapse_loops.c
    optimize/interchange_loops.c
    optimize/join_points.c
    optimize/nests.c
    optimize/override_hints.c
    optimize/products.c
    optimize/spread_inner_loops.c
    optimize/tile_products.c
    optimize/use_reciprocal_roots.c
    optimize/walk_outer_dimensions.c
    kernel/assign_levels.c
    kernel/bind_parameters.c
    kernel/choose_memories.c
    kernel/choose_shape.c
    kernel/expand_atomics.c
    kernel/expand_collectives.c
    kernel/expand_reductions.c
    kernel/hoist_bounds.c
    kernel/infer_address_spaces.c
    kernel/infer_reductions.c
    kernel/move_variables.c
    kernel/partition_loops.c
    kernel/passes.c
    kernel/privatise_scalars.c
    kernel/reduce_across_gangs.c
    kernel/run_contiguous.c
    kernel/share_variables.c
    kernel/split_kernels.c
    kernel/synchronise_teams.c
    kernel/write_launchers.c
)
accc_export_folder(accc_translator translator)
target_link_libraries(accc_translator PUBLIC accc_acc accc_ir)
