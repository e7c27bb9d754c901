find_package(ZLIB REQUIRED)

target_sources(accc_fortran_frontend PRIVATE
    modules/bindings.c modules/constants.c modules/entities.c modules/intrinsic_modules.c modules/items.c
    modules/module_file.c modules/result_bounds.c)
target_link_libraries(accc_fortran_frontend PRIVATE ZLIB::ZLIB)
