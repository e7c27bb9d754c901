find_package(MPI 3.0 COMPONENTS C)
if(NOT MPI_C_FOUND)
    message(STATUS "No MPI, so -fxmp will not work. On Debian and Ubuntu, install libopenmpi-dev and openmpi-bin.")
    return()
endif()

add_library(accc_xmp SHARED
    arguments.c
    array.c
    base.c
    checked_parts.c
    collectives.c
    device_memory.c
    dimension.c
    elements.c
    exchange.c
    gmove.c
    groups.c
    identities.c
    inquiries.c
    library/line.c
    library/matrices.c
    library/sort.c
    library/subscripts.c
    loop_reduction.c
    loops.c
    machine.c
    mpi_barrier.c
    mpi_init.c
    nodes.c
    object.c
    operations.c
    plans.c
    reflect.c
    remote.c
    section.c
    selection.c
    split/balance.c
    split/boxes.c
    split/loop.c
    split/residence.c
    split/split.c
    storage.c
    template.c
    triplet.c
    world.c)
# Its loops are the inner ones of reductions and of xmp_matmul.
set_source_files_properties(elements.c PROPERTIES COMPILE_OPTIONS -ftree-vectorize)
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
