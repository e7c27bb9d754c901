if(NOT TARGET accc_xmp)
    return()
endif()
find_package(MPI COMPONENTS C)

# For the scripts.
add_executable(xmp-random
    unit/gmove_trials.c unit/halo_trials.c unit/library_trials.c unit/loop_trials.c unit/model.c unit/random.c)
add_executable(xmp-scaling unit/scaling.c)
foreach(program xmp-random xmp-scaling)
    target_sources(${program} PRIVATE unit/traffic.c)
    set_target_properties(${program} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    target_include_directories(${program} PRIVATE ../support ${PROJECT_BINARY_DIR}/${ACCC_INCLUDE_DIR})
    target_link_libraries(${program} PRIVATE accc_xmp MPI::MPI_C)
endforeach()
