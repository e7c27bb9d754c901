# What cpack makes: a tarball, and a .deb where there are Debian's tools.
set(CPACK_GENERATOR TGZ)
find_program(ACCC_SHLIBDEPS dpkg-shlibdeps DOC "Finds the libraries that the .deb depends on")
if(ACCC_SHLIBDEPS)
    list(APPEND CPACK_GENERATOR DEB)
endif()
set(CPACK_SOURCE_GENERATOR TGZ)
set(CPACK_SOURCE_IGNORE_FILES ${PROJECT_BINARY_DIR}/ /.git/)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_FILE_NAME accc-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_VENDOR "The accc authors")
set(CPACK_PACKAGE_CONTACT "The accc authors" CACHE STRING "The maintainer of the .deb")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "OpenACC compiler for C and Fortran")
set(CPACK_PACKAGE_DESCRIPTION "accc stands in for cc and gfortran. The same source runs on CPU threads,
CUDA, OpenCL, and simulators of PEZY-SC and MN-Core. It also translates
XcalableMP, and finds directives for serial programs by measuring.")

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
# With an OpenCL driver, every target has a device. The libraries are added when the package is made.
set(CPACK_DEBIAN_PACKAGE_DEPENDS
    "gcc | clang, binutils, libc6-dev, ocl-icd-libopencl1 | libopencl1, pocl-opencl-icd | opencl-icd")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "g++, nvidia-cuda-toolkit")

get_target_property(runtime_sources accc_runtime SOURCES)
if(runtime_sources MATCHES "openacc\\.mod")
    set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "gfortran (>= 4:12)")
endif()
if(TARGET accc_xmp)
    set(CPACK_ACCC_MPI_LIBRARY ${MPI_mpi_LIBRARY} ${MPI_mpich_LIBRARY})
endif()
set(CPACK_ACCC_SHLIBDEPS ${ACCC_SHLIBDEPS})
set(CPACK_ACCC_BUILD_DIR ${PROJECT_BINARY_DIR})
set(CPACK_PROJECT_CONFIG_FILE ${CMAKE_CURRENT_SOURCE_DIR}/debian_dependencies.cmake)
include(CPack)
