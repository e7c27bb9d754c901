# Building device code: with NVRTC, and with the host compiler for the simulators. accc-pzcl needs only this part.
add_library(accc_device_build STATIC
    common/entry_points.c common/simulated_module.c common/lexemes.c
    cuda/build.c cuda/nvrtc.c
    pezy/build.c pezy/hooks/call_sites.c pezy/hooks/local_casts.c pezy/host_compiler.c pezy/modules.c
    pezy/offline_compiler.c)
foreach(file arithmetic expressions functions graph instrument library origins paths places render render_accesses
        render_expressions render_statements schedule statements sums survey text values)
    target_sources(accc_device_build PRIVATE pezy/instrument/${file}.c)
endforeach()
accc_export_folder(accc_device_build backends)
accc_export_folder(accc_device_build translator/ir)
target_link_libraries(accc_device_build PUBLIC accc_xcodeml PRIVATE ${CMAKE_DL_LIBS} m)
# For the format of .pz files.
target_include_directories(accc_device_build PRIVATE ${PROJECT_BINARY_DIR}/${ACCC_INCLUDE_DIR})

if(TARGET accc_backends)
    target_link_libraries(accc_backends PRIVATE accc_device_build)
endif()
