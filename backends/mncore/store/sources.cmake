target_sources(accc_mncore_stream PRIVATE store/auto_layout.c store/layout.c)
