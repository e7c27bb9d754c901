add_library(accc_c_frontend STATIC
    attributes.c
    builtin_syntax.c
    c_frontend.c
    declaration.c
    declarator.c
    detection.c
    dialect.c
    directive.c
    expand.c
    expression.c
    fold.c
    host_flow.c
    initializer.c
    layout.c
    lexer.c
    library.c
    library_effects.c
    literal.c
    macro.c
    parser.c
    pragma.c
    preprocess.c
    primary.c
    relocate.c
    specifiers.c
    spell_out.c
    statement.c
    substitute.c
    tags.c
    token.c
    typing.c
    unicode.c
)
target_link_libraries(accc_c_frontend PUBLIC accc_xcodeml PRIVATE accc_directives)
accc_export_folder(accc_c_frontend frontend/c)
