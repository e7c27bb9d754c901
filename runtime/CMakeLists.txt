find_package(Threads REQUIRED)

add_library(accc_runtime SHARED
    core/library.c)
accc_export_folder(accc_runtime runtime)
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

include(devices/simulated.cmake OPTIONAL)

foreach(header accc_abi.h accc_kernel_abi.h openacc.h)
    accc_ship_header(${CMAKE_CURRENT_SOURCE_DIR}/include/${header} ${header})
endforeach()
