#!/usr/bin/env bash
# gmove, reflect, reduce_shadow, loop bounds and the library's procedures on random distributions, against a serial copy.
# shellcheck source=tests/support/check.sh
source "$ACCC_SOURCE_DIR/tests/support/check.sh"
need_mpi

for ranks in 1 2 3 4 6; do
    on_ranks $ranks "$ACCC_BUILD_DIR/tests/xmp_runtime/xmp-random" ${ranks}001 ${ranks}200
done
