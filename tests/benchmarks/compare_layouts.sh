#!/usr/bin/env bash
# benchmarks/compare_layouts.py, on a small grid.
# shellcheck source=tests/support/check.sh
source "$ACCC_SOURCE_DIR/tests/support/check.sh"

compare=(python3 -B "$ACCC_SOURCE_DIR/benchmarks/compare_layouts.py")

"${compare[@]}" --accc "$(command -v accc)" 16 >table.md
check_contains table.md "| MN-Core 2 | slides | L2B 2x4x1, L1B 2x4x1, "
check_contains table.md "| MN-Core | slides | L2B 4x4x1, L1B 2x4x1, "
check_equal 2 "$(grep -c '| automatic | L2B ' table.md)"
check_equal 4 "$(grep -c ' | 0 |$' table.md)"
check_fails "No such file" "${compare[@]}" --accc missing/accc
