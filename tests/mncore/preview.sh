#!/usr/bin/env bash
# -Minfo and --emit=device run the device's own mapping, at the sizes that are known or at ones that they state.
# shellcheck source=tests/support/check.sh
source "$ACCC_SOURCE_DIR/tests/support/check.sh"
parts=$ACCC_SOURCE_DIR/tests/mncore/parts

list() {
    accc -target=mncore -Minfo -fno-acc-anneal -I "$ACCC_SOURCE_DIR/tests/support" --emit=device "$1" -o listing.vsm \
        2>info.txt
    accc-mncore --generation="${ACCC_MNCORE_GENERATION:-2}" --check listing.vsm
}

list "$parts/vector_add.c"
check_contains info.txt "on MN-Core 2: the clauses' layout L2B 8, L1B 8, MAB 16, PE 4, block 4"
check_contains info.txt "memory per PE: 12 of 4096 long words"
grep -qE 'predicted steps: [1-9]' info.txt
check_equal 1 "$(grep -c '^[^#]*dvadd' listing.vsm)"
accc-mncore listing.vsm

list "$parts/stencil.c"
check_contains info.txt "L2B 2x4x1, L1B 2x4x1, MAB 2x1x8, PE 2x1x2, block 8x8x8"
ACCC_MNCORE_GENERATION=1 list "$parts/stencil.c"
check_contains info.txt "on MN-Core: the clauses' layout L2B 4x4x1, L1B 2x4x1, MAB 2x1x8, PE 2x1x2, block 4x8x8"

cat >scale.c <<'END'
void scale(int first, int n, double *x, double **rows) {
#pragma acc parallel loop present(x)
    for (int i = first; i < n; i++)
        x[i] *= 3;
#pragma acc parallel loop present(rows)
    for (int i = 0; i < n; i++)
        rows[i][0] = 1;
}
END
list scale.c
check_contains info.txt "scale.c:2: mncore: on MN-Core 2, taking "
check_contains info.txt "n = 16384"
check_contains info.txt "automatic layout"
check_contains listing.vsm dvmul
check_contains info.txt "no prediction: its addresses depend on pointers that are data"
check_contains info.txt "scale.c:5:1: warning: target mncore: this kernel's instructions cannot be listed"
