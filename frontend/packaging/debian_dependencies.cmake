# Run by cpack. Its own search for libraries would make everyone install MPI, which only -fxmp needs.
if(NOT CPACK_GENERATOR STREQUAL DEB)
    return()
endif()

file(GLOB binaries ${CPACK_ACCC_BUILD_DIR}/bin/accc* ${CPACK_ACCC_BUILD_DIR}/lib/*.so.*)
list(FILTER binaries EXCLUDE REGEX "/libaccc_xmp[^/]*$")
set(scratch ${CPACK_ACCC_BUILD_DIR}/frontend/packaging)
file(WRITE ${scratch}/debian/control "")
execute_process(COMMAND ${CPACK_ACCC_SHLIBDEPS} -O ${binaries}
    WORKING_DIRECTORY ${scratch} OUTPUT_VARIABLE answer ERROR_VARIABLE messages RESULT_VARIABLE status)
if(NOT status EQUAL 0 OR NOT answer MATCHES "shlibs:Depends=([^\n]+)")
    message(FATAL_ERROR "${messages}The .deb cannot name its dependencies. 'cpack -G TGZ' makes only the tarball.")
endif()
string(PREPEND CPACK_DEBIAN_PACKAGE_DEPENDS "${CMAKE_MATCH_1}, ")

if(CPACK_ACCC_MPI_LIBRARY)
    execute_process(COMMAND dpkg-query --search ${CPACK_ACCC_MPI_LIBRARY} OUTPUT_VARIABLE owner ERROR_QUIET)
    if(owner MATCHES "^([^:, ]+):")
        string(PREPEND CPACK_DEBIAN_PACKAGE_SUGGESTS "${CMAKE_MATCH_1}, ")
    endif()
endif()
