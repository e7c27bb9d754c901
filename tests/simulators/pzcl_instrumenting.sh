#!/bin/bash
# Instrumenting changes no result, and C that cannot be instrumented still runs, with a warning.
# shellcheck source=tests/support/check.sh
source "$ACCC_SOURCE_DIR/tests/support/check.sh"
parts=$ACCC_SOURCE_DIR/tests/simulators/parts
run_kernel=$ACCC_BUILD_DIR/tests/simulators/run-kernel

"${ACCC_CC:-cc}" -w -fno-strict-aliasing -DON_HOST -x c "$parts/tricky.pzc" -lm -o on_host
for compiler in "${ACCC_CC:-cc}" $(command -v clang); do
    check_equal "" "$(ACCC_CC=$compiler accc-pzcl -x c --no-host-warnings "$parts/tricky.pzc" 2>&1)"
    check_equal "$(./on_host)" "$("$run_kernel" tricky.pz tricky)"
    check_equal "$(./on_host)" "$(ACCC_SIM=fast "$run_kernel" tricky.pz tricky)"
done

cat >jump.pzc <<'END'
void pzc_jump(long *words, long count) {
    void *target = count ? &&add : &&end;
    goto *target;
add:
    pz_atomic_add(words, 2);
end:
    flush();
}
END
accc-pzcl jump.pzc 2>stderr.txt
check_contains stderr.txt "jump.pzc:2:28: warning: the kernels cannot be instrumented, so their cycles will be rough"
check_equal 256 "$("$run_kernel" jump.pz jump)"
check_fails "jump.pzc:2:28: error:" accc-pzcl --emit=instrumented jump.pzc
