add_library(accc_ir STATIC
    ir/build_expression.c ir/build_statement.c ir/clone.c ir/counting.c
    ir/dump.c ir/type.c ir/values.c ir/verify.c ir/walk.c)
accc_export_folder(accc_ir translator/ir)
target_link_libraries(accc_ir PUBLIC accc_xcodeml m)

add_subdirectory(acc)
add_subdirectory(xmp)

add_library(accc_translator STATIC
    translate.c
    translation.c
    analysis/accesses.c
    analysis/aliasing.c
    analysis/conflicts.c
    analysis/flow.c
    analysis/instance_products.c
    analysis/instances.c
    analysis/launch_values.c
    analysis/polynomial.c
    analysis/reduction_form.c
    analysis/solver.c
    analysis/strides.c
    analysis/temporaries.c
    analysis/usage.c
    analysis/value_ranges.c
    check/accesses.c
    check/insert_checks.c
    check/private_variables.c
    check/sites.c
    lockstep/check_reductions.c
    lockstep/copy_by_members.c
    lockstep/count_from_zero.c
    lockstep/give_gangs_lanes.c
    lockstep/inline_every_call.c
    lockstep/pass_scalars.c
    lockstep/passes.c
    lockstep/prepare_nests.c
    lockstep/resolve_atomics.c
    lockstep/run_as_one_gang.c
    lockstep/structure_jumps.c
    lower/arithmetic.c
    lower/atomics.c
    lower/cache.c
    lower/calls.c
    lower/complex_calls.c
    lower/expressions.c
    lower/joins.c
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
    optimize/align_rows.c
    optimize/choose_grain.c
    optimize/collapse_loops.c
    optimize/compare_extremes.c
    optimize/count_loops.c
    optimize/crossings.c
    optimize/crowding.c
    optimize/cut_into_strips.c
    optimize/expand_counted_loops.c
    optimize/factor_addresses.c
    optimize/find_parallel_loops.c
    optimize/find_results.c
    optimize/fold_scalar_kernels.c
    optimize/fuse_loops.c
    optimize/group_loads.c
    optimize/guard.c
    optimize/histograms.c
    optimize/hoist_guards.c
    optimize/independence.c
    optimize/inline_calls.c
    optimize/interchange_loops.c
    optimize/jam_inner_loops.c
    optimize/join_points.c
    optimize/make_parallel.c
    optimize/nest_versions.c
    optimize/nests.c
    optimize/override_hints.c
    optimize/private_copies.c
    optimize/products.c
    optimize/protect_reductions.c
    optimize/reshape_nests.c
    optimize/separate_nests.c
    optimize/simplify_scalars.c
    optimize/split_into_tiles.c
    optimize/spread_inner_loops.c
    optimize/stage_in_local_memory.c
    optimize/staging/bounds.c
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
    optimize/strided_sums.c
    optimize/tidy.c
    optimize/stream_loads.c
    optimize/tile_products.c
    optimize/tile_sums.c
    optimize/tiling.c
    optimize/unroll_lanes.c
    optimize/use_reciprocal_roots.c
    optimize/version.c
    optimize/walk_outer_dimensions.c
    optimize/widen_vectors.c
    kernel/assign_levels.c
    kernel/bind_parameters.c
    kernel/choose_memories.c
    kernel/choose_shape.c
    kernel/combine_across_gangs.c
    kernel/expand_atomics.c
    kernel/expand_collectives.c
    kernel/expand_reductions.c
    kernel/hoist_bounds.c
    kernel/infer_address_spaces.c
    kernel/infer_reductions.c
    kernel/initial_values.c
    kernel/join_regions.c
    kernel/kernel_loops.c
    kernel/merging/barriers.c
    kernel/merging/hazards.c
    kernel/merging/host_values.c
    kernel/merging/merge_kernels.c
    kernel/merging/ownership.c
    kernel/merging/phases.c
    kernel/merging/scalar_copies.c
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

find_path(ISL_INCLUDE_DIR isl/set.h REQUIRED)
find_library(ISL_LIBRARY isl REQUIRED)
target_include_directories(accc_translator SYSTEM PRIVATE ${ISL_INCLUDE_DIR})
target_link_libraries(accc_translator PRIVATE ${ISL_LIBRARY})
