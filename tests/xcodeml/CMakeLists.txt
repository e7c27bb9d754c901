add_executable(xcodeml-round-trip round_trip.c)
target_link_libraries(xcodeml-round-trip PRIVATE accc_c_frontend accc_xcodeml)

add_executable(xcodeml-queries queries.c)
target_link_libraries(xcodeml-queries PRIVATE accc_xcodeml)
add_test(NAME xcodeml/queries COMMAND xcodeml-queries)

target_include_directories(xcodeml-round-trip PRIVATE ../support)
target_include_directories(xcodeml-queries PRIVATE ../support)
set_target_properties(xcodeml-round-trip xcodeml-queries PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
