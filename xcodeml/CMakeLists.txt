find_package(LibXml2 REQUIRED)

add_library(accc_xcodeml STATIC
    constant.c directive.c tree.c type.c xmp_directive.c xmp_fortran_outline.c
    support/arena.c support/buffer.c support/diagnostics.c support/errand.c support/map.c support/program.c
    xml/element.c xml/element_parse.c xml/element_print.c xml/host_flow.c xml/vocabulary.c
    xml/write.c xml/write_attributes.c xml/write_tables.c
    xml/read.c xml/read_directives.c xml/read_elements.c xml/read_nodes.c xml/read_symbols.c xml/read_types.c
    xml/check_nodes.c xml/check_scopes.c xml/check_types.c)
target_link_libraries(accc_xcodeml PRIVATE LibXml2::LibXml2)
accc_export_folder(accc_xcodeml xcodeml)

configure_file(xcodeml.rng ${PROJECT_BINARY_DIR}/share/accc/xcodeml.rng COPYONLY)
install(FILES xcodeml.rng DESTINATION share/accc)
