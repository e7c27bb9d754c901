# What an installation has beside the commands and libraries. The build tree gets the same files in the same places.
include(CMakePackageConfigHelpers)

set(commands accc accc-mncore accc-pzcl accc-tune)

# Installs the file that is at PATH below the build tree.
function(accc_install_built path)
    get_filename_component(folder ${path} DIRECTORY)
    install(FILES ${PROJECT_BINARY_DIR}/${path} DESTINATION ${folder})
endfunction()

function(accc_ship source path)
    configure_file(${source} ${PROJECT_BINARY_DIR}/${path} @ONLY)
    accc_install_built(${path})
endfunction()

function(accc_ship_link target path)
    file(CREATE_LINK ${target} ${PROJECT_BINARY_DIR}/${path} SYMBOLIC)
    accc_install_built(${path})
endfunction()

set(manual_dir share/man/man1)
set(pages "")
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/${manual_dir})
foreach(command ${commands})
    set(page ${PROJECT_BINARY_DIR}/${manual_dir}/${command}.1)
    set(writer ${CMAKE_CURRENT_SOURCE_DIR}/man/write_page.awk)
    set(frame ${CMAKE_CURRENT_SOURCE_DIR}/man/${command}.roff)
    set(reference ${PROJECT_SOURCE_DIR}/docs/usage.md)
    add_custom_command(OUTPUT ${page}
        COMMAND $<TARGET_FILE:${command}> --help > ${command}.help
        COMMAND awk -v command=${command} -v version=${PROJECT_VERSION} -f ${writer}
                part=help ${command}.help part=reference ${reference} part=frame ${frame} > ${command}.1
        COMMAND ${CMAKE_COMMAND} -E rename ${command}.1 ${page}
        DEPENDS ${command} ${writer} ${frame} ${reference}
        VERBATIM)
    list(APPEND pages ${page})
    accc_install_built(${manual_dir}/${command}.1)
endforeach()
add_custom_target(manual ALL DEPENDS ${pages})
accc_ship_link(accc.1 ${manual_dir}/accfc.1)

set(completion_dir share/bash-completion/completions)
accc_ship(completion.sh ${completion_dir}/accc)
foreach(command accfc accc-mncore accc-pzcl accc-tune)
    accc_ship_link(accc ${completion_dir}/${command})
endforeach()

accc_ship(accc.pc.in ${ACCC_LIBRARY_DIR}/pkgconfig/accc.pc)

set(package_dir ${ACCC_LIBRARY_DIR}/cmake/accc)
accc_ship(accc-config.cmake.in ${package_dir}/accc-config.cmake)
write_basic_package_version_file(${PROJECT_BINARY_DIR}/${package_dir}/accc-config-version.cmake
    COMPATIBILITY SameMajorVersion)
accc_install_built(${package_dir}/accc-config-version.cmake)

install(FILES ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION share/doc/accc)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs DESTINATION share/doc/accc)

include(archives.cmake)
