add_library(accc_backends STATIC
    backend.c
    common/image_table.c common/kernel_unit.c common/prelude.c common/print_expressions.c common/print_functions.c
    common/descriptions.c common/print_sites.c common/print_statements.c common/print_types.c common/printer.c
    checked/checked.c cuda/cuda.c host/host.c opencl/opencl.c pezy/pezy.c
    mncore/mncore.c mncore/flatten/expressions.c mncore/flatten/flatten.c mncore/flatten/host_terms.c
    mncore/flatten/loops.c mncore/flatten/memory.c mncore/flatten/paths.c mncore/flatten/private_objects.c
    mncore/flatten/prune.c mncore/flatten/terms.c
    mncore/preview/check_layouts.c mncore/preview/dry_run.c mncore/preview/dump.c mncore/preview/example_arrays.c
    mncore/preview/example_sizes.c mncore/preview/launches.c)
accc_export_folder(accc_backends backends)
target_link_libraries(accc_backends PUBLIC accc_ir PRIVATE accc_device_build accc_mncore_stream ${CMAKE_DL_LIBS})

foreach(folder common cuda host opencl pezy)
    accc_embed_text(accc_backends ${folder}_prelude ${folder}/prelude.inc)
endforeach()

include(device_build.cmake)
add_subdirectory(mncore)
