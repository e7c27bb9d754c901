find_package(MPI 3.0 COMPONENTS C)
if(NOT MPI_C_FOUND)
    message(STATUS "No MPI, so -fxmp will not work. On Debian and Ubuntu, install libopenmpi-dev and openmpi-bin.")
    return()
endif()

add_library(accc_xmp SHARED
    communication/collectives.c
    communication/device_memory.c
    communication/exchange.c
    communication/gmove.c
    communication/loop_reduction.c
    communication/operations.c
    communication/plans.c
    communication/reflect.c
    communication/remote.c
    communication/selection.c
    communication/storage.c
    library/line.c
    library/matrices.c
    library/sort.c
    library/subscripts.c
    mapping/arguments.c
    mapping/array.c
    mapping/checked_parts.c
    mapping/dimension.c
    mapping/identities.c
    mapping/inquiries.c
    mapping/loops.c
    mapping/nodes.c
    mapping/object.c
    mapping/section.c
    mapping/tasks.c
    mapping/template.c
    split/balance.c
    split/boxes.c
    split/loop.c
    split/residence.c
    split/split.c
    support/elements.c
    support/memory.c
    support/messages.c
    support/triplet.c
    world/groups.c
    world/machine.c
    world/mpi_barrier.c
    world/mpi_init.c
    world/world.c)
# Its loops are the inner ones of reductions and of xmp_matmul.
set_source_files_properties(support/elements.c PROPERTIES COMPILE_OPTIONS -ftree-vectorize)
set_target_properties(accc_xmp PROPERTIES
    SOVERSION 1
    INSTALL_RPATH $ORIGIN
    INSTALL_RPATH_USE_LINK_PATH ON
    LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
target_link_libraries(accc_xmp PRIVATE accc_runtime MPI::MPI_C m)
# With nodelete, the handler that ends MPI at exit outlives a dlclose.
target_link_options(accc_xmp PRIVATE
    LINKER:-z,nodelete
    LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
install(TARGETS accc_xmp LIBRARY DESTINATION ${ACCC_LIBRARY_DIR})

include(fortran/modules.cmake)
