add_library(accc_xcodeml STATIC support/arena.c support/buffer.c support/diagnostics.c support/map.c)
accc_export_folder(accc_xcodeml xcodeml)
