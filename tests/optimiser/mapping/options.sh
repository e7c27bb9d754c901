#!/usr/bin/env bash
# Each option turns its own step off.
# shellcheck source=tests/support/check.sh
source "$ACCC_SOURCE_DIR/tests/support/check.sh"

decisions() {
    accc -target=cuda -ffast-math -Minfo --emit=device -o device.cu "$@" \
        "$ACCC_SOURCE_DIR/tests/optimiser/mapping/decisions.c" 2>&1
}

decisions >all
while read -r name words; do
    grep -qF "$words" all || fail "nothing says '$words'"
    decisions "-fno-acc-$name" >rest
    ! grep -F "$words" rest || fail "-fno-acc-$name does not turn it off"
done <<'END'
separate kernel of its own
override are overridden
collapse is collapsed
interchange moves innermost
spread runs each iteration
guards tested once
walk by itself
points in a long loop
align aligned warps
narrow in 32 bits
addresses of their address
occupancy holds at once
products as a product
sums of its loads
streams gives way
last-gang last gang
late-combine combine their results once
rsqrt reciprocal root
END
