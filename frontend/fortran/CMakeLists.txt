add_library(accc_fortran_frontend STATIC)
target_link_libraries(accc_fortran_frontend PUBLIC accc_xcodeml accc_directives)
accc_export_folder(accc_fortran_frontend frontend/fortran)

foreach(part syntax semantics modules lower xmp)
    include(${part}/sources.cmake OPTIONAL)
endforeach()
