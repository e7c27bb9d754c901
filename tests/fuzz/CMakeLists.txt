# Builds fuzz-NAME from NAME.c and the libraries that follow. In any build, it is also a test that reads each file of
# NAME/ once: the seeds, and the inputs that once found a fault.
function(accc_add_fuzzer name)
    add_executable(fuzz-${name} ${name}.c no_files.c)
    set_target_properties(fuzz-${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    target_link_libraries(fuzz-${name} PRIVATE ${ARGN})
    target_link_options(fuzz-${name} PRIVATE LINKER:--wrap=buffer_read_file)
    if(ACCC_FUZZ)
        target_link_options(fuzz-${name} PRIVATE -fsanitize=fuzzer)
    else()
        target_sources(fuzz-${name} PRIVATE replay.c)
    endif()
    file(GLOB inputs CONFIGURE_DEPENDS ${name}/*)
    if(NOT inputs)
        message(FATAL_ERROR "The fuzzer ${name} has no seeds")
    endif()
    add_test(NAME fuzz/${name} COMMAND fuzz-${name} ${inputs})
endfunction()

add_library(accc_fuzz_translation STATIC translation.c)
target_link_libraries(accc_fuzz_translation PUBLIC accc_translator)

accc_add_fuzzer(xcodeml accc_fuzz_translation)
