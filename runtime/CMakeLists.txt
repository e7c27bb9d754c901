find_package(Threads REQUIRED)
find_path(OPENCL_INCLUDE_DIR CL/cl.h)
if(NOT OPENCL_INCLUDE_DIR)
    message(FATAL_ERROR "The OpenCL headers are missing. On Debian and Ubuntu, install ocl-icd-opencl-dev.")
endif()

add_library(accc_runtime SHARED
    core/api_devices.c
    core/context.c
    core/cooperation.c
    core/pool.c
    core/inventory.c
    core/process.c
    core/selection.c
    core/targets.c
    core/units.c
    core/compare/compare.c
    core/compare/differences.c
    core/compare/host_data.c
    core/compare/layout.c
    core/compare/numbers.c
    core/compare/options.c
    core/compare/reference.c
    core/compare/snapshot.c
    core/compute/bundle.c
    core/compute/compute.c
    core/compute/data_bounds.c
    core/compute/firstprivate.c
    core/compute/format.c
    core/compute/images.c
    core/compute/joins.c
    core/compute/messages.c
    core/compute/results.c
    core/compute/rows.c
    core/compute/run.c
    core/data/addresses.c
    core/data/api_data.c
    core/data/api_memory.c
    core/data/attach.c
    core/data/clauses.c
    core/data/data.c
    core/data/declare.c
    core/data/group.c
    core/data/local_data.c
    core/data/packing.c
    core/data/placement.c
    core/data/present.c
    core/data/rooms.c
    core/data/section.c
    core/footprint/evaluation.c
    core/footprint/footprint.c
    core/footprint/linear.c
    core/footprint/search.c
    core/footprint/sources.c
    core/footprint/traffic.c
    core/footprint/values.c
    core/profile/advice.c
    core/profile/json.c
    core/profile/model_cost.c
    core/profile/output_file.c
    core/profile/profile.c
    core/profile/profile_output.c
    core/profile/records.c
    core/profile/stopwatch.c
    core/profile/timeline.c
    core/profile/timeline_events.c
    core/profile/timeline_file.c
    core/profile/tuning.c
    core/queues/bulk_copy.c
    core/queues/deferral.c
    core/queues/launch_batch.c
    core/queues/operation.c
    core/queues/queues.c
    core/queues/transfer.c
    core/queues/wait.c
    core/support/clock.c
    core/support/failure.c
    core/support/host_memory.c
    core/support/interval_map.c
    core/support/library.c
    core/support/ranks.c
    core/support/settings.c
    core/support/thread_pool.c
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
    devices/opencl/pocl_cache.c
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
add_subdirectory(static)

foreach(header accc_abi.h accc_check_abi.h accc_fortran_abi.h accc_kernel_abi.h accc_xmp_abi.h accc_xmp_gpu_abi.h
        openacc.h xmp.h)
    accc_ship_header(${CMAKE_CURRENT_SOURCE_DIR}/include/${header} ${header})
endforeach()
