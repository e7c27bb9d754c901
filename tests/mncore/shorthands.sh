#!/usr/bin/env bash
# Each way to write a layout gives the runtime the words that accc_abi.h describes, also after a trip through XcodeML.
# shellcheck source=tests/support/check.sh
source "$ACCC_SOURCE_DIR/tests/support/check.sh"
require xmllint
parts=$ACCC_SOURCE_DIR/tests/mncore/parts

# wishes FILE: the generation and the words of each call.
wishes() {
    accc --emit=xcodeml "$1" -o tree.xml
    xmllint --noout --relaxng "$ACCC_BUILD_DIR/share/accc/xcodeml.rng" tree.xml 2>/dev/null || echo invalid
    accc --emit=host tree.xml | grep -v '^#' | tr -d '&\n ' | sed 's/_[48]\b//g' |
        grep -oE '[0-2],[0-9]+,(\(constAcccInt\[\]\)\{|\(/)[-0-9,]*(,\}\);|/\),)' |
        sed -E 's/^(.),[0-9]+,[^0-9]*/\1: /; s/[^0-9]*$//'
}

check_equal "0: 2,0,4,4,4,1,2,3,3
0: 2,0,4,4
0: 1,0,4
0: 3,0,0,2,0,1,1,0,0,2,-1,-1,-1,3,2,2,0
1: 1,0,8
2: 1,0,2
1: 1,2,-1
2: 1,1,4" "$(wishes "$parts/shorthands.c")"

require gfortran
check_equal "0: 2,0,2,4,4,3,3,1,2
0: 2,0,2,4
0: 1,0,4
0: 3,0,0,2,0,1,0,0,1,2,-1,-1,-1,4,0,0,1,2,0,0
1: 1,0,8
2: 1,0,2" "$(wishes "$parts/shorthands.f90")"
