add_library(accc_directives STATIC
    check.c grammar.c layout_operands.c operands.c rules.c suggestion.c
    xmp/clauses.c xmp/references.c xmp/xmp_grammar.c)
target_link_libraries(accc_directives PUBLIC accc_xcodeml)
accc_export_folder(accc_directives frontend/directives)
