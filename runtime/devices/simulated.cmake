target_sources(accc_runtime PRIVATE devices/simt.c devices/mncore/device.c devices/mncore/link.c
    devices/pezy/calls.c devices/pezy/costs.c devices/pezy/device.c devices/pezy/memory.c)
target_link_libraries(accc_runtime PRIVATE accc_simulators accc_mncore_interface)
add_dependencies(accc_runtime pzcl mncore accc_mncore) # Loaded on demand.

set(address_binary ${CMAKE_CURRENT_BINARY_DIR}/address.pz)
accc_add_pz_file(devices/pezy/address.pzc ${address_binary})
set_source_files_properties(devices/pezy/memory.c PROPERTIES
    OBJECT_DEPENDS ${address_binary}
    COMPILE_DEFINITIONS PEZY_ADDRESS_BINARY="${address_binary}")
