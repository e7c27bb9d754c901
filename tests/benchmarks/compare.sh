#!/usr/bin/env bash
# The comparison builds, runs and reports a benchmark beside its baseline, and does not hide a wrong result.
source "$ACCC_SOURCE_DIR/tests/support/check.sh"
require gcc strip

choice=(--variants openmp accc-host --benchmarks tiny)
compare() {
    "$ACCC_SOURCE_DIR/benchmarks/compare.py" "$@" --accc "$ACCC_BUILD_DIR/bin/accc" "${choice[@]}"
}

compare all folder >report.md
grep -qE '^\| 10,000 tiny regions \| µs/region \| [0-9.,]+ \| [0-9.,]+ \([0-9]+%\) \|$' report.md
check_contains report.md "Speed against OpenMP"
python3 -c 'import xml.dom.minidom as m; assert len(m.parse("folder/chart.svg").getElementsByTagName("rect")) > 2'

compare build folder 2>progress.txt
check_lacks progress.txt building

# The folder is enough to run it, and its sources are what the baseline is then built from.
mv folder moved
sed -i 's/height\[i\] += /height[i] -= /' moved/benchmarks/openmp/tiny.c
check_fails WRONG python3 moved/benchmarks/compare.py run moved "${choice[@]}" >report.md
grep -qE '^\| 10,000 tiny regions \| µs/region \| failed \| [0-9.,]+ \|$' report.md

check_fails "accc-pocl: it is not built" python3 moved/benchmarks/compare.py run moved --variants accc-pocl
