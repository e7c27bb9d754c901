# The C side is always built. The modules need gfortran 12, the first to pass strings and strided arrays to C correctly.
target_sources(accc_runtime PRIVATE
    fortran/api_arrays.c
    fortran/api_attach.c
    fortran/api_scalars.c
    fortran/descriptor.c
    fortran/directives.c
    fortran/polymorphic.c
    fortran/inquiries.c
    fortran/names.c
    fortran/shapes.c)

find_program(ACCC_GFORTRAN gfortran DOC "The compiler of the Fortran modules")
if(ACCC_GFORTRAN)
    execute_process(COMMAND ${ACCC_GFORTRAN} -dumpversion
        OUTPUT_VARIABLE gfortran_version OUTPUT_STRIP_TRAILING_WHITESPACE)
endif()
if(NOT ACCC_GFORTRAN OR gfortran_version VERSION_LESS 12)
    message(STATUS "Fortran needs gfortran 12 or later; its modules are not built")
endif()

# Ships HEADER.h and the modules that follow it, each of which may use those before it. Their sources are beside the
# caller.
function(accc_ship_fortran target header)
    # In the tree it has an ending that no tool takes for C.
    configure_file(${CMAKE_CURRENT_LIST_DIR}/${header}.inc ${header}.h COPYONLY)
    accc_ship_header(${CMAKE_CURRENT_BINARY_DIR}/${header}.h ${header}.h)
    set(module_dir ${PROJECT_BINARY_DIR}/${ACCC_INCLUDE_DIR})
    set(needed ${module_dir}/${header}.h)
    foreach(module ${ARGN})
        accc_ship_header(${CMAKE_CURRENT_LIST_DIR}/${module}.f90 ${module}.f90)
        if(NOT ACCC_GFORTRAN OR gfortran_version VERSION_LESS 12)
            continue()
        endif()
        # gfortran leaves an unchanged module file as it is, which would then always look out of date.
        add_custom_command(OUTPUT ${module_dir}/${module}.mod
            COMMAND ${ACCC_GFORTRAN} -fsyntax-only -J${module_dir} ${module_dir}/${module}.f90
            COMMAND ${CMAKE_COMMAND} -E touch ${module_dir}/${module}.mod
            DEPENDS ${module_dir}/${module}.f90 ${needed}
            VERBATIM)
        list(APPEND needed ${module_dir}/${module}.mod)
        target_sources(${target} PRIVATE ${module_dir}/${module}.mod)
        install(FILES ${module_dir}/${module}.mod DESTINATION ${ACCC_INCLUDE_DIR})
    endforeach()
endfunction()

accc_ship_fortran(accc_runtime openacc_lib accc_abi_1 openacc)
