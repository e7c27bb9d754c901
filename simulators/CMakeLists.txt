find_package(Threads REQUIRED)

# Programs spend their time in the machines, so a debug build optimises them too.
add_compile_options(-O2)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    add_compile_options(-fcf-protection=none) # Our context switch keeps no shadow stacks.
endif()
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_C_VISIBILITY_PRESET hidden)

# A library that takes these in must be linked with -z nodelete, since their signal handlers stay.
add_library(accc_fibers STATIC fiber/context.c fiber/faults.c fiber/stacks.c fiber/team.c)
accc_export_folder(accc_fibers simulators)
target_link_libraries(accc_fibers PUBLIC Threads::Threads)

add_library(accc_simulators STATIC
    common/error.c common/memory.c common/order.c common/processor.c common/program.c common/settings.c
    pezy/address_map.c pezy/barriers.c pezy/binary.c pezy/caches.c pezy/coherence.c pezy/cost.c pezy/pezy.c
    pezy/phases.c pezy/port.c pezy/progress.c pezy/shadow.c pezy/timing.c pezy/trace.c pezy/visibility.c
    simt/simt.c simt/warp.c)
target_link_libraries(accc_simulators PUBLIC accc_fibers PRIVATE ${CMAKE_DL_LIBS})

add_subdirectory(mncore)

add_library(pzcl SHARED
    pzcl/buffer.c pzcl/costs.c pzcl/extensions.c pzcl/kernel.c pzcl/objects.c pzcl/platform.c pzcl/program.c
    pzcl/queries.c pzcl/queue.c)
set_target_properties(pzcl PROPERTIES SOVERSION 1)
target_link_libraries(pzcl PRIVATE accc_simulators)
target_link_options(pzcl PRIVATE LINKER:-z,nodelete)
install(TARGETS pzcl LIBRARY DESTINATION ${ACCC_LIBRARY_DIR})

set(device_headers
    accc_sim/access_hooks.h accc_sim/attributes.h accc_sim/cuda.h accc_sim/device_code.h accc_sim/instrumented.h
    accc_sim/kernel_table.h accc_sim/module.h accc_sim/pezy_events.h accc_sim/pezy_hooks.h pzc_atomic.h pzc_builtin.h)
foreach(header ${device_headers} accc_sim/pz_file.h pzcl/accc_extensions.h pzcl/opencl_names.h
        pzcl/pzcl.h pzcl/pzcl_ocl_wrapper.h PZSDKHelper.h)
    accc_ship_header(${CMAKE_CURRENT_SOURCE_DIR}/include/${header} ${header})
endforeach()

# What Makefiles for the real SDK find under PZSDK_PATH.
foreach(file inc/CL/cl.h inc/CL/cl.hpp inc/CL/cl_pz_ext.h make/default_pzcl_host.mk make/default_pzcl_kernel.mk)
    configure_file(pzsdk/${file} ${PROJECT_BINARY_DIR}/share/accc/pzsdk/${file} COPYONLY)
endforeach()
install(DIRECTORY pzsdk DESTINATION share/accc)

# Builds the file of kernels SOURCE into BINARY, with accc-pzcl.
list(TRANSFORM device_headers PREPEND ${PROJECT_BINARY_DIR}/${ACCC_INCLUDE_DIR}/)
set_property(GLOBAL PROPERTY ACCC_DEVICE_HEADERS ${device_headers})
function(accc_add_pz_file source binary)
    get_property(headers GLOBAL PROPERTY ACCC_DEVICE_HEADERS)
    add_custom_command(OUTPUT ${binary}
        COMMAND ${CMAKE_COMMAND} -E env "ACCC_CC=${CMAKE_C_COMPILER}" $<TARGET_FILE:accc-pzcl> ${source} -o ${binary}
        DEPENDS accc-pzcl ${source} ${headers}
        WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
        VERBATIM)
endfunction()
