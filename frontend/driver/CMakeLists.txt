find_package(Threads REQUIRED)

add_library(accc_driver_support STATIC
    support/command_main.c support/files.c support/installation.c support/keeper.c support/large_stack.c
    support/process.c support/words.c support/workspace.c)
accc_export_folder(accc_driver_support frontend/driver)
target_compile_definitions(accc_driver_support PRIVATE
    ACCC_INCLUDE_DIR="${ACCC_INCLUDE_DIR}" ACCC_LIBRARY_DIR="${ACCC_LIBRARY_DIR}")
target_link_libraries(accc_driver_support PUBLIC accc_xcodeml Threads::Threads)

find_package(ZLIB REQUIRED)

add_library(accc_driver STATIC
    compile/compile.c compile/emit.c compile/host_code.c compile/kernel_unit.c compile/kernels.c compile/load.c
    compile/streams.c compile/toolchain.c compile/xmp.c
    host/assembly.c host/c_code.c host/command.c host/facts.c host/fortran.c host/indented_lines.c
    host/kernel_objects.c host/mpi.c host/outputs.c
    host/pragmas.c host/preprocess.c host/tracking.c host/trial.c host/untouched.c
    link/elf.c link/finish.c link/libraries.c link/link.c link/linker.c link/record.c
    options/fortran_options.c options/inputs.c options/kernel_options.c options/options.c options/response_files.c
    options/roles.c options/targets.c options/vendor_options.c)
target_link_libraries(accc_driver PUBLIC
    accc_driver_support accc_c_frontend accc_translator accc_backends ZLIB::ZLIB accc_fortran_frontend accc_xmp_translator)
include(host/mpi.cmake)

add_executable(accc commands/accc.c commands/accc_help.c commands/device_list.c)
target_include_directories(accc PRIVATE ${PROJECT_SOURCE_DIR}/runtime/include) # For accc_inventory.h.
target_link_libraries(accc PRIVATE accc_driver ${CMAKE_DL_LIBS})
install(TARGETS accc RUNTIME DESTINATION bin)

# accfc is the same program under another name.
file(MAKE_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
file(CREATE_LINK accc ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/accfc SYMBOLIC)
install(FILES ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/accfc DESTINATION bin)

add_executable(accc-pzcl commands/accc_pzcl.c compile/toolchain.c)
target_link_libraries(accc-pzcl PRIVATE accc_driver_support accc_c_frontend accc_device_build)
install(TARGETS accc-pzcl RUNTIME DESTINATION bin)

add_executable(accc-mncore commands/accc_mncore.c)
target_link_libraries(accc-mncore PRIVATE accc_driver_support accc_mncore_simulator)
install(TARGETS accc-mncore RUNTIME DESTINATION bin)
