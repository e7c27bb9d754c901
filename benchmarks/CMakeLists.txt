add_executable(benchmark-mncore-simulator mncore_simulator.c)
set_target_properties(benchmark-mncore-simulator PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_compile_options(benchmark-mncore-simulator PRIVATE -O3)
target_link_libraries(benchmark-mncore-simulator PRIVATE accc_mncore_simulator)

# With no arguments a benchmark solves a small problem and checks the answer, so the test runner takes it as it is.
# A missing Python is reported by tests/.
find_package(Python3 3.9 COMPONENTS Interpreter)
if(NOT Python3_FOUND)
    return()
endif()

foreach(source cg.c dot.c jacobi.c mappings.c matmul.c nbody.c startup.c stencil.c tiny.c transfer.c triad.c
        fortran/himeno.f90 fortran/nanopowder.f90 fortran/nbody.f90 fortran/triad.f90)
    set(targets host cuda opencl pezy)
    if(source MATCHES "^(cg|matmul|nbody|stencil).c$|himeno")
        list(APPEND targets mncore)
    endif()
    if(source STREQUAL "cg.c")
        list(REMOVE_ITEM targets pezy) # tests/benchmarks/pezy_cycles.sh runs it.
    endif()
    foreach(target ${targets})
        add_test(NAME benchmarks/${source}:${target}
            COMMAND Python3::Interpreter -m tests.runner --build=${PROJECT_BINARY_DIR} --targets=${target}
                    ${CMAKE_CURRENT_SOURCE_DIR}/${source}
            WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
        set_tests_properties(benchmarks/${source}:${target} PROPERTIES SKIP_RETURN_CODE 77)
    endforeach()
endforeach()
