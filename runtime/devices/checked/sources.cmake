foreach(name arguments coherence conflicts data_movement device findings host_accesses launch lock memory order parts
        privates reports shadow shapes sites source_lines watch windows)
    target_sources(accc_runtime PRIVATE devices/checked/${name}.c)
endforeach()
