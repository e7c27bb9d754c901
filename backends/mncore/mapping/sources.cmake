target_sources(accc_mncore_stream PRIVATE
    mapping/blocks.c mapping/grid.c mapping/host_values.c mapping/lanes.c mapping/launch.c mapping/linear.c
    mapping/liveness.c mapping/plan.c mapping/planes.c mapping/segment.c mapping/tables.c mapping/unroll.c
    mapping/views.c)
