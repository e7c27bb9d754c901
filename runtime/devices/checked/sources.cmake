foreach(name
        arguments data_movement device host_accesses launch
        checks/coherence checks/conflicts checks/privates checks/windows
        reports/findings reports/ordering reports/phrases reports/values reports/wrong_side
        state/lock state/memory state/order state/parts state/shadow state/shapes state/sites state/source_lines
        state/watch)
    target_sources(accc_runtime PRIVATE devices/checked/${name}.c)
endforeach()
