#!/usr/bin/env bash
# A choice that would change nothing is cleared.
# shellcheck source=tests/tune_space/parts/common.sh
source "$ACCC_SOURCE_DIR/tests/tune_space/parts/common.sh"

cat >nest.c <<'END'
double a[64][64];
static void fill(int i) {
    for (int j = 0; j < 64; j++)
        a[i][j] = i;
}
void both(void) {
    for (int i = 0; i < 64; i++)
        for (int j = 0; j < 64; j++)
            a[i][j] = j;
    for (int i = 0; i < 64; i++)
        fill(i);
}
END
# is_cleared CHOICE OTHERS...
is_cleared() {
    check_fails "$1 has no effect" show-tuning-space -target=cuda nest.c -- write "$@"
    check_equal 1 "$(wc -l <stderr.txt)"
}
is_cleared kernels@8 kernels@7
is_cleared kernels@3 kernels@10
is_cleared data@7 kernels@7
is_cleared data@7
is_cleared joined@10 kernels@10
is_cleared 'vector_length(64)@8' kernels@7
is_cleared 'collapse(2)@7' kernels@7

show-tuning-space -target=host nest.c -- genes >host.txt
check_contains host.txt 'tile(32, 4)@7'
check_lacks host.txt vector_length
for seed in 1 2 3; do
    show-tuning-space -target=cuda nest.c -- random "$seed" >random.c
    without_directives random.c | cmp - nest.c
done
