#!/usr/bin/env bash
# A host kernel runs the version that suits the processor, and wide instructions stay inside that version.
source "$ACCC_SOURCE_DIR/tests/support/check.sh"
require objdump
[[ $(uname -m) == x86_64 ]] || skip "the versions are those of x86-64"

cat >fused.c <<'END'
#include <stdio.h>

int main(void) {
    double x[100];
    for (int i = 0; i < 100; i++)
        x[i] = 1 + 0x1p-30;
#pragma acc parallel loop
    for (int i = 0; i < 100; i++)
        x[i] = x[i] * x[i] - (1 + 0x1p-29);
    puts(x[99] == 0x1p-60 ? "fused" : x[99] == 0 ? "rounded" : "wrong");
}
END

# functions_with_avx OPTION...
functions_with_avx() {
    accc -target=host -c fused.c "$@"
    objdump -d --no-show-raw-insn fused.o | awk '/>:$/ { name = $2 } $2 ~ /^v/ { print name }' | sort -u
}

check_equal "<line7_kernel0_32>:" "$(functions_with_avx)"
check_equal "" "$(functions_with_avx -march=x86-64)"
check_equal "" "$(functions_with_avx -fno-acc-wide-vectors)"

accc -target=host -Minfo fused.c -o fused 2>info.txt
check_contains info.txt "vectors of up to 256 bits"
check_equal rounded "$(ACCC_VECTOR_BITS=128 ./fused)"
if grep -qw avx2 /proc/cpuinfo && grep -qw fma /proc/cpuinfo && grep -qw bmi2 /proc/cpuinfo; then
    check_equal fused "$(./fused)"
fi
ACCC_VECTOR_BITS=wide check_fails ACCC_VECTOR_BITS ./fused

# An inner loop without a directive is vectorised too, and the options for floating point still hold there.
cat >plain.c <<'END'
#include <stdio.h>

int main(int argc, char **argv) {
    int n = 100 + argc;
    double x[2][200];
    for (int i = 0; i < n; i++)
        x[0][i] = x[1][i] = 1 + 0x1p-30;
#pragma acc parallel loop
    for (int row = 0; row < 2; row++)
        for (int i = 0; i < n; i++)
            x[row][i] = x[row][i] * x[row][i] - (1 + 0x1p-29);
    puts(x[1][0] == 0 ? "rounded" : "fused");
}
END
accc -target=host -ffp-contract=off plain.c -o plain
check_equal rounded "$(./plain)"
objdump -d plain >plain.txt
if [[ $(cc -dumpversion | cut -d. -f1) -ge 12 ]]; then
    check_contains plain.txt vmulpd
fi
