target_sources(accc_xmp PRIVATE fortran/holdings.c fortran/intrinsics.c fortran/library.c fortran/recipes.c)
accc_ship_fortran(accc_xmp xmp_lib xmp_lib accc_xmp_abi_1)
