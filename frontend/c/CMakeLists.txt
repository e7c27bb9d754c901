add_library(accc_c_frontend STATIC
    c_frontend.c detection.c dialect.c host_flow.c library_effects.c token.c unicode.c
    preprocessor/expand.c preprocessor/lexer.c preprocessor/macro.c preprocessor/pragma.c preprocessor/preprocess.c
    preprocessor/relocate.c preprocessor/spell_out.c preprocessor/substitute.c
    semantics/fold.c semantics/layout.c semantics/library.c semantics/literal.c semantics/typing.c
    syntax/attributes.c syntax/builtin_syntax.c syntax/declaration.c syntax/declarator.c syntax/directive.c
    syntax/expression.c syntax/initializer.c syntax/nodes.c syntax/parser.c syntax/primary.c syntax/recovery.c
    syntax/routines.c syntax/scope.c syntax/specifiers.c syntax/statement.c syntax/tags.c
    xmp/assignments.c xmp/directives.c xmp/notes.c xmp/outline.c xmp/variables.c)
target_link_libraries(accc_c_frontend PUBLIC accc_xcodeml PRIVATE accc_directives)
accc_export_folder(accc_c_frontend frontend/c)
