add_library(accc_xcodeml STATIC
    constant.c directive.c tree.c type.c
    support/arena.c support/buffer.c support/diagnostics.c support/map.c)
accc_export_folder(accc_xcodeml xcodeml)
