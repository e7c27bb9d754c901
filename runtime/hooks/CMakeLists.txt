# What a program that is built with -fsanitize=acc links. It is an archive, so that a hook costs a plain call, and so
# that only programs which use a library take the hooks for it.
set(sources allocation.c atomics.c fortran_library.c input_output.c loads_and_stores.c strings.c wide_atomics.c)
add_library(accc_hooks STATIC ${sources})
accc_export_folder(accc_hooks runtime)
set_target_properties(accc_hooks PROPERTIES
    POSITION_INDEPENDENT_CODE ON
    ARCHIVE_OUTPUT_DIRECTORY ${CMAKE_LIBRARY_OUTPUT_DIRECTORY})
# The hooks must not be checked themselves, whatever flags accc is built with.
target_compile_options(accc_hooks PRIVATE -fno-sanitize=all -fno-lto -fno-omit-frame-pointer)
add_dependencies(accc_runtime accc_hooks)

# The linker is told to wrap each function that a line of the sources starts to wrap.
set(options "")
foreach(source ${sources})
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${source})
    file(STRINGS ${source} lines REGEX "^WRAP[A-Z_]*\\(")
    foreach(line IN LISTS lines)
        if(line MATCHES "^WRAP[A-Z_]*\\(([A-Za-z0-9_]+)")
            string(APPEND options "-Wl,--wrap=${CMAKE_MATCH_1}\n")
        endif()
    endforeach()
endforeach()
file(CONFIGURE OUTPUT ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/libaccc_hooks.options CONTENT "${options}")

install(TARGETS accc_hooks ARCHIVE DESTINATION ${ACCC_LIBRARY_DIR})
install(FILES ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/libaccc_hooks.options DESTINATION ${ACCC_LIBRARY_DIR})
