find_package(Threads REQUIRED)
find_path(OPENCL_INCLUDE_DIR CL/cl.h)
if(NOT OPENCL_INCLUDE_DIR)
    message(FATAL_ERROR "The OpenCL headers are missing. On Debian and Ubuntu, install ocl-icd-opencl-dev.")
endif()

add_library(accc_runtime SHARED
    core/addresses.c
    core/advice.c
    core/api_data.c
    core/api_devices.c
    core/api_memory.c
    core/attach.c
    core/bulk_copy.c
    core/bundle.c
    core/clauses.c
    core/compare/compare.c
    core/compare/differences.c
    core/compare/host_data.c
    core/compare/layout.c
    core/compare/numbers.c
    core/compare/options.c
    core/compare/reference.c
    core/compare/snapshot.c
    core/compute.c
    core/context.c
    core/cooperation.c
    core/data.c
    core/data_bounds.c
    core/declare.c
    core/deferral.c
    core/failure.c
    core/firstprivate.c
    core/footprint/evaluation.c
    core/footprint/footprint.c
    core/footprint/linear.c
    core/footprint/search.c
    core/footprint/sources.c
    core/footprint/traffic.c
    core/footprint/values.c
    core/format.c
    core/host_memory.c
    core/images.c
    core/interval_map.c
    core/joins.c
    core/json.c
    core/launch_batch.c
    core/library.c
    core/local_data.c
    core/messages.c
    core/model_cost.c
    core/operation.c
    core/packing.c
    core/pool.c
    core/present.c
    core/process.c
    core/profile.c
    core/profile_output.c
    core/queues.c
    core/ranks.c
    core/records.c
    core/results.c
    core/rows.c
    core/run.c
    core/section.c
    core/selection.c
    core/settings.c
    core/stopwatch.c
    core/targets.c
    core/thread_pool.c
    core/timeline.c
    core/timeline_events.c
    core/timeline_file.c
    core/transfer.c
    core/tuning.c
    core/units.c
    core/wait.c
    devices/cuda/api_cuda.c
    devices/cuda/cuda_device.c
    devices/cuda/driver_api.c
    devices/cuda/graphs.c
    devices/cuda/nvrtc.c
    devices/cuda/pinned_memory.c
    devices/cuda/program.c
    devices/cuda/streams.c
    devices/host.c
    devices/opencl/buffer_memory.c
    devices/opencl/loader.c
    devices/opencl/opencl_device.c
    devices/opencl/pinned_memory.c
    devices/opencl/program.c
    devices/opencl/queues.c
    devices/opencl/svm_memory.c)
accc_export_folder(accc_runtime runtime)
target_include_directories(accc_runtime SYSTEM PRIVATE ${OPENCL_INCLUDE_DIR})
set_target_properties(accc_runtime PROPERTIES
    OUTPUT_NAME accc
    SOVERSION 1
    LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
target_link_libraries(accc_runtime PRIVATE Threads::Threads ${CMAKE_DL_LIBS})
# With nodelete, the threads and the present table outlive a dlclose of the last library that uses them.
target_link_options(accc_runtime PRIVATE
    LINKER:-z,nodelete
    LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
install(TARGETS accc_runtime LIBRARY DESTINATION ${ACCC_LIBRARY_DIR})

include(devices/checked/sources.cmake)
include(devices/simulated.cmake)
include(fortran/modules.cmake)
add_subdirectory(hooks)
add_subdirectory(xmp)

foreach(header accc_abi.h accc_check_abi.h accc_fortran_abi.h accc_kernel_abi.h accc_xmp_abi.h accc_xmp_gpu_abi.h
        openacc.h xmp.h)
    accc_ship_header(${CMAKE_CURRENT_SOURCE_DIR}/include/${header} ${header})
endforeach()
