# What makes the instruction stream. The device loads it, and the compiler runs it for -Minfo and --emit=device.
add_library(accc_mncore_stream STATIC blob_reader.c blob_writer.c cell.c reduction.c stream.c)
set_target_properties(accc_mncore_stream PROPERTIES POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)
target_compile_options(accc_mncore_stream PRIVATE -O2)
accc_export_folder(accc_mncore_stream backends)
target_link_libraries(accc_mncore_stream PUBLIC accc_ir m)

# Each part lists its own files.
foreach(part code mapping store)
    include(${part}/sources.cmake)
endforeach()

# The runtime sees only the folder of this library, which it loads on demand.
add_library(accc_mncore SHARED library/library.c)
set_target_properties(accc_mncore PROPERTIES SOVERSION 1 C_VISIBILITY_PRESET hidden)
set_target_properties(accc_ir accc_xcodeml PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_link_libraries(accc_mncore PRIVATE accc_mncore_stream)
target_link_options(accc_mncore PRIVATE LINKER:--as-needed LINKER:--exclude-libs,ALL LINKER:--no-undefined)
install(TARGETS accc_mncore LIBRARY DESTINATION ${ACCC_LIBRARY_DIR})

add_library(accc_mncore_interface INTERFACE)
accc_export_folder(accc_mncore_interface backends/mncore/library)
