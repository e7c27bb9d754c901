# Building device code: with NVRTC, and with the host compiler for the simulators. accc-pzcl needs only this part.
add_library(accc_device_build STATIC
    common/entry_points.c common/simulated_module.c common/lexemes.c
    cuda/build.c cuda/nvrtc.c
    pezy/build.c pezy/hooks/call_sites.c pezy/hooks/local_casts.c pezy/host_compiler.c pezy/modules.c
    pezy/offline_compiler.c)
foreach(file instrument library survey
        model/arithmetic model/expressions model/functions model/graph model/origins model/paths model/places
        model/schedule model/statements model/sums model/values
        render/accesses render/expressions render/render render/statements render/text)
    target_sources(accc_device_build PRIVATE pezy/instrument/${file}.c)
endforeach()
accc_export_folder(accc_device_build backends)
accc_export_folder(accc_device_build translator/ir)
target_link_libraries(accc_device_build PUBLIC accc_xcodeml PRIVATE ${CMAKE_DL_LIBS} m)
# For the format of .pz files.
target_include_directories(accc_device_build PRIVATE ${PROJECT_BINARY_DIR}/${ACCC_INCLUDE_DIR})
