#!/usr/bin/env bash
# Without local memory or under -fno-acc-NAME nothing is staged, and a cache directive says why.
# shellcheck source=tests/support/check.sh
source "$ACCC_SOURCE_DIR/tests/support/check.sh"

cat >tile.c <<'END'
void smooth(int n, const double *a, double *b) {
#pragma acc parallel loop tile(64) deviceptr(a, b)
    for (int i = 1; i < n; i++)
        b[i] = a[i - 1] + a[i];
}
END
sed -e 's/ tile(64)//' -e 's/b\[i\] =/_Pragma("acc cache(a[i - 1 : 2])") &/' tile.c >cache.c

for name in tile cache; do
    accc -target=cuda --emit=device $name.c -o on.cu
    check_contains on.cu __shared__
    accc -target=cuda --emit=device -Minfo -fno-acc-$name $name.c -o off.cu 2>info.txt
    check_lacks off.cu __shared__
done
check_contains info.txt "'a[i - 1 : 2]' is not cached: -fno-acc-cache is given"

accc -target=pezy --emit=device -Minfo cache.c -o off.pzc 2>info.txt
check_contains info.txt "is not cached: this target has no local memory"
