/* halve SHARE... [count]      The count is a store to data that is not split. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <xmp.h>

enum { N = 1000 };

double host[N], x[N], share[DEVICES];
#pragma xmp nodes p(*)
#pragma xmp gpunodes g(DEVICES) on p
#pragma xmp template plain(0 : N - 1), split(0 : N - 1)
#pragma xmp distribute plain(block) onto p
#pragma xmp distribute split(block) onto p
#pragma xmp gpudata split(share)
#pragma xmp align host[i] with plain(i)
#pragma xmp align x[i] with split(i)

static int count_large(void) {
    int count = 0;
#pragma xmp loop on split(i)
    for (int i = 0; i < N; i++)
        count += x[i] >= 100;
#pragma xmp reduction(+ : count)
    return count;
}

int main(int argc, char **argv) {
    for (int i = 0; i < DEVICES; i++)
        share[i] = strtod(argv[1 + i], NULL);
#pragma xmp loop on plain(i)
    for (int i = 0; i < N; i++)
        host[i] = i;
#pragma xmp gmove
    x[:] = host[:];
    int k;
    double half;
#pragma xmp loop on split(k)
    for (k = 0; k < N; k++) {
        half = 0.5 * x[k];
        x[k] = half;
    }
#pragma xmp gmove
    host[:] = x[:];
    int wrong = argc > 1 + DEVICES && count_large() != N - 200;
#pragma xmp loop on plain(i)
    for (int i = 0; i < N; i++)
        wrong |= host[i] != 0.5 * i;
    printf("share %g\n", xmp_gpu_share(xmp_desc_of(split)));
    return wrong;
}
