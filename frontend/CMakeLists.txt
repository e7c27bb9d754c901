add_subdirectory(directives)
add_subdirectory(c)
add_subdirectory(fortran)
add_subdirectory(driver)
