// clang-format off
#include <stdio.h>

enum { N = 40 };
static int a[N][N], b[N][N];

int main(void) {
    long sum = 0;
    #pragma acc data copy(a) create(b)
    {
        #pragma acc parallel loop gang num_gangs(2) \
            vector_length(8) present(a) /* a poor shape */
        for (int i = 0; i < N; i++)
            #pragma acc loop vector
            for (int j = 0; j < N; j++)
                a[i][j] = i * j % 11;
        #pragma acc parallel loop
        for (int i = 0; i < N; i++)
            for (int j = 0; j < N; j++)
                b[i][j] = a[j][i];
        #pragma acc parallel loop
        for (int i = 0; i < N; i++)
            for (int j = 1; j < N; j++)
                b[i][j] += b[i][j - 1];
        #pragma acc parallel num_gangs(1)
        {
            a[0][0] += 1;
            #pragma acc loop collapse(2) reduction(+:sum)
            for (int i = 0; i < N; i++)
                for (int j = 0; j < N; j++)
                    sum += b[i][j] * j;
        }
    }
    for (int i = 0; i < N; i++)
        sum += a[i][i];
    printf("%ld\n", sum);
    return 0;
}
