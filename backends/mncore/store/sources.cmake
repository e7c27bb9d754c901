target_sources(accc_mncore_stream PRIVATE
    store/acquire.c store/assembly.c store/auto_layout.c store/box.c store/cells.c store/coherence.c store/exchange.c
    store/image.c store/layout.c store/placement.c store/plane.c store/reach.c store/refresh.c store/relay.c
    store/residence.c store/scratch.c store/slabs.c store/store.c store/table.c store/transfer.c store/wish.c)
