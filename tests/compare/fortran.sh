#!/usr/bin/env bash
# ACCC_COMPARE names Fortran's elements by the bounds that the program gave them, also from XcodeML.
# shellcheck source=tests/support/check.sh
source "$ACCC_SOURCE_DIR/tests/support/check.sh"
require gfortran

cp "$ACCC_SOURCE_DIR/tests/compare/parts/different.f90" .
accfc --emit=xcodeml different.f90 -o different.xml
for source in different.f90 different.xml; do
    accfc -target=cuda "$source" -o different
    check_equal "$(./different 2>/dev/null)" "$(ACCC_COMPARE=1 ./different 2>stderr.txt)"
    check_equal "different.f90:15: warning: 'fixed(5,-1)' is 2 on cuda, but 1 on the host
different.f90:19: warning: 'heap(0,7)' is 2 on cuda, but 1 on the host
different.f90:40: warning: 'part(3,2)' is 2 on cuda, but 1 on the host
different.f90:25: warning: 'blocks(2)%u(4,3)' is 2 on cuda, but 1 on the host
different.f90:29: warning: 'blocks(2)%marks(0)' is 2 on cuda, but 1 on the host" "$(grep warning stderr.txt)"
    check_contains stderr.txt "1 matched the host, 5 differed and 0 were not"
done
ACC_DEVICE_TYPE=host ACCC_COMPARE=1 ./different 2>stderr.txt
check_contains stderr.txt "6 matched the host, 0 differed and 0 were not"
