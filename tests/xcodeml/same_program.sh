#!/usr/bin/env bash
# A document is as good an input as its source.
# shellcheck source=tests/support/check.sh
source "$ACCC_SOURCE_DIR/tests/support/check.sh"
require xmllint

for source in "$ACCC_SOURCE_DIR"/{benchmarks/cg.c,benchmarks/nbody.c,tests/xcodeml/parts/small.c}; do
    accc --emit=xcodeml "$source" -o program.xml
    xmllint --huge --noout --relaxng "$ACCC_BUILD_DIR/share/accc/xcodeml.rng" program.xml
    accc --emit=xcodeml program.xml | cmp program.xml -
    for target in host cuda opencl pezy; do
        accc -target=$target --emit=device "$source" -o from-source
        accc -target=$target --emit=device program.xml -o from-xml
        [[ -s from-source ]] || fail "no device code"
        cmp from-source from-xml
    done
done

accc -target=host program.xml -o program
ACCC_PROFILE=profile.json ./program
check_contains profile.json small.c
