#!/usr/bin/env bash
# The comparison on PEZY-SC builds, checks and reports the native programs, whose forms rank as they should.
# shellcheck source=tests/support/check.sh
source "$ACCC_SOURCE_DIR/tests/support/check.sh"
compare=("$ACCC_SOURCE_DIR/benchmarks/compare_pezy.py" --accc "$ACCC_BUILD_DIR/bin/accc")

"${compare[@]}" 200 --forms separate chgthread >report.md
grep -qE '^\| N-body, 200 bodies \| [0-9,]+ \([0-9]{2}\.[0-9]%\) \| [0-9,]+ \(100\.0%\) \|$' report.md
grep -qE '^\| nbody \| [0-9]+ \| [0-9]+ \([0-9]+\) \| [0-9]+ \|$' report.md
check_fails "the number of bodies must be" "${compare[@]}" 0 --forms merged

# Counting CG's cycles takes too long to do twice, so its baseline is only run.
accc -target=pezy -O2 -Wall -Wextra -Werror -DMERGED "$ACCC_SOURCE_DIR/benchmarks/pezy/cg.c" -o cg -lpzcl -lm
accc-pzcl -DMERGED -DCHGTHREAD "$ACCC_SOURCE_DIR/benchmarks/pezy/cg.pzc" -o cg.pz
ACCC_SIM=fast ./cg S
