#!/usr/bin/env bash
# benchmarks/compare_checked.py, on CG alone.
# shellcheck source=tests/support/check.sh
source "$ACCC_SOURCE_DIR/tests/support/check.sh"
require gcc

python3 -B "$ACCC_SOURCE_DIR/benchmarks/compare_checked.py" --accc "$(command -v accc)" --programs cg --runs 1 >table.md
grep -qE '^\| CG class S( \| [0-9]+\.[0-9]+){6} \|$' table.md
