#!/usr/bin/env bash
# The analysis says when it gives up or is turned off, and each of its steps can be turned off alone.
# shellcheck source=tests/support/check.sh
source "$ACCC_SOURCE_DIR/tests/support/check.sh"

cat >steps.c <<'END'
static void clear(float *at) { *at = 0; }

void steps(int n, float *restrict a, float *restrict b, float *c, int *d) {
#pragma acc kernels present(a, b, c, d)
    {
        for (int i = 0; i < n; i++) {
            int at = i + 1;
            clear(&a[at]);
        }
        for (int i = 0; i < n; i++)
            b[i] = 1;
        for (int i = 0; i < n - 1; i++)
            c[i] = a[i];
        for (int i = 0; i < n - 2; i++)
            d[i] = c[i];
        for (int i = 1; i < n; i++)
            for (int j = 0; j < n; j++)
                a[i * n + j] = a[i * n + j - n];
        for (int i = 0; i < n - 3; i++) {
            a[i + 1] = 2 * i;
            b[i] = a[i];
        }
    }
}
END

# The message is there by default, and gone with the option.
needs() {
    accc -target=cuda -Minfo --emit=kernels steps.c -o steps.txt "$1" 2>without.txt
    grep -q "$2" with.txt || fail "no '$2'"
    if grep -q "$2" without.txt; then fail "'$2' in spite of $1"; fi
}

accc -target=cuda -Minfo --emit=kernels steps.c -o steps.txt 2>with.txt
needs -fno-acc-dependence "loop is parallel"
grep -q ":6: .*runs in order: -fno-acc-dependence" without.txt || fail "no reason is given"
needs -fno-acc-inline ":6: .*loop is parallel"
needs -fno-acc-substitute ":6: .*loop is parallel"
needs -fno-acc-merge ":10: .*loop is merged"
needs -fno-acc-versions ":12: .*loop is parallel"
needs -fno-acc-outer-parallel ":17: .*loop is moved outside"
needs -fno-acc-distribute ":19: .*loop is split"
accc -target=cuda -Minfo --emit=kernels steps.c -o steps.txt -fno-strict-aliasing 2>without.txt
grep -q ":14: .*two versions" without.txt || fail "types are trusted under -fno-strict-aliasing"

cat >hard.c <<'END'
void hard(int n, int p, int q, int r, int s, int t, int u, float *a) {
#pragma acc kernels present(a)
    for (int i = 0; i < n; i++)
#pragma acc loop seq
        for (int j = 0; j < n; j++)
#pragma acc loop seq
            for (int k = 0; k < n; k++)
#pragma acc loop seq
                for (int l = 0; l < n; l++)
#pragma acc loop seq
                    for (int m = 0; m < n; m++)
                        a[i * p + j * q + k * r + l * s + m * t + (i + j) / 3 * u] += 1;
}
END
accc -target=host -Minfo --emit=kernels hard.c -o hard.txt 2>hard-info.txt
grep -q ":3: .*runs in order: the analysis gave up" hard-info.txt || fail "the cap is not reported"
