#!/bin/bash
# Instrumented kernels make the events that an optimising compiler's code would, with any host compiler.
# shellcheck source=tests/support/check.sh
source "$ACCC_SOURCE_DIR/tests/support/check.sh"
kernels=$ACCC_SOURCE_DIR/tests/simulators/parts/counted.pzc

sed -n 's|^// ||p' "$kernels" >expected.txt
for compiler in "${ACCC_CC:-cc}" $(command -v clang); do
    ACCC_CC=$compiler accc-pzcl -Wall -Werror "$kernels"
    "$ACCC_BUILD_DIR/tests/simulators/pezy-trace" counted.pz | diff expected.txt -
done
