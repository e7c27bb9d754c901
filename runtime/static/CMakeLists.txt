# The runtime for -static-libaccc, made from the objects of the shared one.

# Makes libNAME.a, with one object. Its names are local unless the library SHARED exports them, since a program may have
# a `fail` or a `targets` of its own. Of the LIBRARIES, only what is used is taken.
function(accc_add_static_runtime name shared)
    cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "OBJECTS;LIBRARIES;OPTIONS")
    set(objects ${shared} ${arg_OBJECTS})
    set(archives ${arg_LIBRARIES})
    list(TRANSFORM objects REPLACE "(.+)" "$<TARGET_OBJECTS:\\1>")
    list(TRANSFORM archives REPLACE "(.+)" "$<TARGET_FILE:\\1>")
    set(order ${CMAKE_CURRENT_SOURCE_DIR}/order.ld)
    set(archive ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/lib${name}.a)
    add_custom_command(OUTPUT ${archive} ${name}.names
        COMMAND ${CMAKE_NM} --dynamic --defined-only --portability $<TARGET_FILE:${shared}> > ${name}.symbols
        COMMAND cut -d " " -f 1 ${name}.symbols > ${name}.names
        COMMAND ${CMAKE_LINKER} -r -T ${order} ${arg_OPTIONS} ${objects} ${archives} -o ${name}.o
        COMMAND ${CMAKE_OBJCOPY} --strip-debug --keep-global-symbols=${name}.names ${name}.o
        COMMAND ${CMAKE_AR} rcs ${archive} ${name}.o
        DEPENDS ${shared} ${arg_OBJECTS} ${arg_LIBRARIES} ${objects} ${order}
        COMMAND_EXPAND_LISTS VERBATIM)
    install(FILES ${archive} DESTINATION ${ACCC_LIBRARY_DIR})
endfunction()

# The libraries that the shared runtime finds beside itself go into the program as data.
set(carried_files "")
set(carried_rows "")
foreach(library accc_mncore mncore pzcl)
    set(stripped ${CMAKE_CURRENT_BINARY_DIR}/${library}.stripped)
    add_custom_command(OUTPUT ${stripped}
        COMMAND ${CMAKE_OBJCOPY} --strip-unneeded $<TARGET_FILE:${library}> ${stripped}
        DEPENDS ${library}
        VERBATIM)
    list(APPEND carried_files ${stripped})
    string(APPEND carried_rows "CARRIED(${library}, \"$<TARGET_SONAME_FILE_NAME:${library}>\", \"${stripped}\")\n")
endforeach()
file(GENERATE OUTPUT carried_libraries.inc CONTENT "${carried_rows}")
add_library(accc_carried_libraries OBJECT carried_libraries.c)
accc_export_folder(accc_carried_libraries runtime)
target_include_directories(accc_carried_libraries PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
set_target_properties(accc_carried_libraries PROPERTIES POSITION_INDEPENDENT_CODE ON)
set_source_files_properties(carried_libraries.c PROPERTIES OBJECT_DEPENDS "${carried_files}")

accc_add_static_runtime(accc_static accc_runtime
    OBJECTS accc_carried_libraries
    LIBRARIES accc_simulators accc_fibers
    OPTIONS --wrap=library_open_beside_runtime)
set(name_lists accc_static.names)
if(TARGET accc_xmp)
    accc_add_static_runtime(accc_xmp_static accc_xmp)
    list(APPEND name_lists accc_xmp_static.names)
endif()

# What such a program exports to its shared libraries.
set(exports ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/libaccc_static.exports)
add_custom_command(OUTPUT ${exports}
    COMMAND sed -e "1s/^/{/" -e "s/$/;/" -e "$s/$/};/" ${name_lists} > ${exports}
    DEPENDS ${name_lists}
    VERBATIM)
add_custom_target(accc_static ALL DEPENDS ${exports})
install(FILES ${exports} DESTINATION ${ACCC_LIBRARY_DIR})
