#!/usr/bin/env bash
# The document of a Fortran file is as good an input as the file.
# shellcheck source=tests/support/check.sh
source "$ACCC_SOURCE_DIR/tests/support/check.sh"
require gfortran xmllint
source=$ACCC_SOURCE_DIR/tests/xcodeml/parts/small.f90

accfc --emit=xcodeml "$source" -o program.xml
xmllint --noout --relaxng "$ACCC_BUILD_DIR/share/accc/xcodeml.rng" program.xml
for stage in host device; do
    accfc -target=cuda --emit=$stage "$source" -o from-source
    accfc -target=cuda --emit=$stage program.xml -o from-xml
    [[ -s from-source ]] || fail "no $stage code"
    cmp from-source from-xml
done

accfc -target=host program.xml -o program
ACCC_PROFILE=profile.json ./program
check_contains profile.json small.f90
