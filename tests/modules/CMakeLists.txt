add_executable(describe-module describe.c)
target_link_libraries(describe-module PRIVATE accc_fortran_frontend)
set_target_properties(describe-module PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
