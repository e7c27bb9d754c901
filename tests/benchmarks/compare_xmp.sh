#!/usr/bin/env bash
# The programs of benchmarks/xmp verify their results, and are reported.
# shellcheck source=tests/support/check.sh
source "$ACCC_SOURCE_DIR/tests/support/check.sh"
need_mpi
require gfortran mpifort strip

python3 -B "$ACCC_SOURCE_DIR/benchmarks/compare_xmp.py" all folder --small --target host \
    --accc "$(command -v accc)" >report.md
number='[0-9.,e+-]+'
grep -qE "^\| N-body, 100 \| 2 on the device \| ms/step \| $number \| $number \([0-9]+%\) \|$" report.md
grep -qE "^\| Himeno XS \| 2 on a core each \| GFLOP/s \| $number \| $number \([0-9]+%\) \|$" report.md
grep -qE "^\| Himeno XS, peak MiB of the largest rank \| $number \| $number \|$" report.md
check_equal 3 "$(grep -cE "^\| [^|]+( \| $number){3} \| $number% \| $number% \|$" report.md)"
python3 -c 'import xml.dom.minidom as m; assert len(m.parse("folder/chart.svg").getElementsByTagName("circle")) == 9'
