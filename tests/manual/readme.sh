#!/usr/bin/env bash
# The README's examples work.
# shellcheck source=tests/support/check.sh
source "$ACCC_SOURCE_DIR/tests/support/check.sh"
need_mpi

ln -s "$ACCC_SOURCE_DIR/benchmarks" .
python3 "$ACCC_SOURCE_DIR/tests/manual/follow_page.py" "$ACCC_SOURCE_DIR/README.md"
