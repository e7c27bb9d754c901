#!/usr/bin/env bash
# benchmarks/tune.py, on one small problem.
# shellcheck source=tests/support/check.sh
source "$ACCC_SOURCE_DIR/tests/support/check.sh"
require gfortran

tune=(python3 -B "$ACCC_SOURCE_DIR/benchmarks/tune.py" --bin "$ACCC_BUILD_DIR/bin")

"${tune[@]}" speed --target host --small --budget 2 --folder kept --only integration >table.md
check_contains table.md "integration\` |  | 4 | "
check_contains kept/integration.txt "resuming from the 3 runs"
check_fails "no such program: missing" "${tune[@]}" searches --only missing
