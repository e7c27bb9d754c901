#include <stdio.h>
#include <string.h>

enum { N = 50 };

double values[N];
void twice(int n, double *x);
double first(const double *x);

#pragma acc routine seq
double at(const double *x, int i);

int main(int argc, char **argv) {
    const char *mistake = argc > 1 ? argv[1] : "";
    int reach = strcmp(mistake, "overrun") == 0;
#pragma acc data create(values)
    {
#pragma acc parallel loop
        for (int i = 0; i < N; i++)
            values[i] = 1;
        twice(N, values);
        double sum = 0;
#pragma acc parallel loop reduction(+ : sum)
        for (int i = 0; i < N; i++)
            sum += at(values, i + reach);
#pragma acc update self(values) if (strcmp(mistake, "stale") != 0)
        printf("%g %g\n", sum, first(values));
    }
    return strcmp(mistake, "status") == 0 ? 7 : 0;
}
