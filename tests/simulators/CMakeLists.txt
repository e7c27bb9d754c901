find_package(Threads REQUIRED)

# Builds unit/SOURCE into the test simulators/NAME, which is run with the arguments after ARGUMENTS.
function(add_simulator_test name source)
    cmake_parse_arguments(PARSE_ARGV 2 TEST "" "" "LIBRARIES;ARGUMENTS")
    add_executable(test-${name} unit/${source})
    set_target_properties(test-${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    target_include_directories(test-${name} PRIVATE ../support ${PROJECT_BINARY_DIR}/${ACCC_INCLUDE_DIR})
    target_link_libraries(test-${name} PRIVATE ${TEST_LIBRARIES})
    add_test(NAME simulators/${name} COMMAND test-${name} ${TEST_ARGUMENTS})
    set_tests_properties(simulators/${name} PROPERTIES TIMEOUT 120)
endfunction()

add_simulator_test(fibers fibers.c LIBRARIES accc_fibers)

get_target_property(fiber_sources accc_fibers SOURCES)
list(TRANSFORM fiber_sources PREPEND ${PROJECT_SOURCE_DIR}/simulators/)
add_library(accc_portable_fibers STATIC ${fiber_sources})
accc_export_folder(accc_portable_fibers simulators)
target_compile_definitions(accc_portable_fibers PUBLIC ACCC_PORTABLE_FIBERS)
target_link_libraries(accc_portable_fibers PUBLIC Threads::Threads)
add_simulator_test(portable-fibers fibers.c LIBRARIES accc_portable_fibers)

add_simulator_test(memory memory.c LIBRARIES accc_simulators)
add_simulator_test(order order.c LIBRARIES accc_simulators)
add_simulator_test(entry-points entry_points.c LIBRARIES accc_device_build)
add_simulator_test(simt simt.c
    LIBRARIES accc_simulators accc_device_build accc_driver_support
    ARGUMENTS ${CMAKE_CURRENT_SOURCE_DIR}/parts/simt_kernels.cu ${CMAKE_C_COMPILER}
              ${PROJECT_BINARY_DIR}/${ACCC_INCLUDE_DIR})

foreach(name pezy_mistakes pezy_timing)
    set(binary ${CMAKE_CURRENT_BINARY_DIR}/${name}.pz)
    accc_add_pz_file(parts/${name}.pzc ${binary})
    add_simulator_test(${name} ${name}.c
        LIBRARIES pzcl ARGUMENTS ${binary} ${CMAKE_CURRENT_SOURCE_DIR}/parts/${name}.pzc)
    target_sources(test-${name} PRIVATE ${binary})
endforeach()

set(pezy_binary ${CMAKE_CURRENT_BINARY_DIR}/pezy_kernels.pz)
accc_add_pz_file(parts/pezy_kernels.pzc ${pezy_binary})
add_custom_target(test-pezy-kernels DEPENDS ${pezy_binary})
foreach(name pezy pzcl)
    add_simulator_test(${name} ${name}.c LIBRARIES pzcl ARGUMENTS ${pezy_binary})
    add_dependencies(test-${name} test-pezy-kernels)
endforeach()

# For the scripts.
add_executable(run-kernel parts/run_kernel.c)
target_include_directories(run-kernel PRIVATE ${PROJECT_BINARY_DIR}/${ACCC_INCLUDE_DIR})
target_link_libraries(run-kernel PRIVATE pzcl)
add_executable(pezy-trace unit/pezy_trace.c)
set_target_properties(pezy-trace run-kernel PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_include_directories(pezy-trace PRIVATE ../support)
target_link_libraries(pezy-trace PRIVATE accc_simulators)
