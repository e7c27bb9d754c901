#!/usr/bin/env bash
# Which runs of Fortran become one launch.
# shellcheck source=tests/optimiser/joins/parts/check_launches.sh
source "$ACCC_SOURCE_DIR/tests/optimiser/joins/parts/check_launches.sh"
require gfortran

check_launches joined.f90 accfc -target=pezy

# The host's statements are in the document too.
accfc --emit=xcodeml "$ACCC_SOURCE_DIR/tests/optimiser/joins/parts/joined.f90" -o joined.xml
accfc -target=pezy --emit=host "$ACCC_SOURCE_DIR/tests/optimiser/joins/parts/joined.f90" -o from-source
accfc -target=pezy --emit=host joined.xml -o from-xml
check_contains from-xml accc_may_join
cmp from-source from-xml
