/* A matrix product with XMP/GPU: rows of a and c are spread over nodes, devices and cores, and all of them have b.
 *     [GPU_SHARE=0.9] matmul [ORDER [PRODUCTS]]      With -DAUTO_SHARE the runtime finds the share. */
#include "../common/matmul_problem.h"
#include "sharing.h"

#pragma xmp nodes p[*]
#pragma xmp gpunodes g[1] on p

static double multiply(int n, const double *flat_a, const double *flat_b, double *flat_c, int count) {
    const double(*all_a)[n] = (const double(*)[n])flat_a, (*b)[n] = (const double(*)[n])flat_b;
    double(*all_c)[n] = (double(*)[n])flat_c;
    double a[n][n], c[n][n], start = 0;
#pragma xmp template t[n]
#pragma xmp distribute t[block] onto p
#pragma xmp gpudata t(SHARE)
#pragma xmp align[i][*] with t[i] ::a, c

#pragma acc data copyin(b[:n])
    for (int done = -1; done < count; done++) {
        if (done == -1) {
#pragma xmp gmove
            a[:][:] = b [0:n][:];
        } else if (done == 0) {
#pragma xmp gmove
            a[:][:] = all_a [0:n][:];
#pragma xmp barrier
            start = wall_seconds();
        }
#pragma xmp loop on t[i]
        for (int i = 0; i < n; i++) {
            for (int j = 0; j < n; j++) {
                double sum = 0;
                for (int k = 0; k < n; k++)
                    sum += a[i][k] * b[k][j];
                c[i][j] = sum;
            }
        }
    }
#pragma xmp barrier
    double seconds = wall_seconds() - start;

#pragma xmp gmove
    all_c [0:n][:] = c[:][:];
    report_share(xmp_desc_of(t));
    return seconds;
}

int main(int argc, char **argv) {
    read_share();
    return matmul_main(argc, argv, multiply);
}
