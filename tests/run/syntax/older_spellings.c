/* Spellings that older programs use: present_or_*, commas between clauses, and one name in two clauses. */
#include "../parts/compare.h"

enum { N = 30 };

int main(void) {
    int in[N], both[N], out[N], work[N], sum = 0;
    EACH(i, N)
        in[i] = both[i] = i;

#pragma acc data present_or_copyin(in), present_or_copy(both), present_or_copyout(out), present_or_create(work)
#pragma acc parallel loop gang, vector, pcopyin(in) pcopy(both), pcopyout(out) pcreate(work), reduction(+ : sum)
    for (int i = 0; i < N; i++) {
        work[i] = in[i] + both[i]++;
        sum += out[i] = work[i];
    }
    CHECK_EQUAL(N * (N - 1), sum);

#pragma acc parallel loop copyin(both[0:N]) copyout(both[0:N]) create(out) copy(out) copyin(readonly : in)
    for (int i = 0; i < N; i++) {
        both[i] *= 2;
        out[i] += in[i];
    }
    EACH(i, N) {
        CHECK_EQUAL(2 * (i + 1), both[i]);
        CHECK_EQUAL(3 * i, out[i]);
    }
}
