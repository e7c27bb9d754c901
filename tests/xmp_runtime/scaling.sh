#!/usr/bin/env bash
# Memory, messages and bytes are the least that the layout allows, on up to 32 ranks.
# shellcheck source=tests/support/check.sh
source "$ACCC_SOURCE_DIR/tests/support/check.sh"
need_mpi

on_ranks 32 "$ACCC_BUILD_DIR/tests/xmp_runtime/xmp-scaling" >table.txt
check_contains table.txt "   32  2x4x4"
