// options: -fsanitize=acc -w
// messages-at-run-time
enum { N = 8 };

static int a[N][N];

/* Device code calls it, so it is a routine without a directive. */
static void fill_row(int *row) {
#pragma acc loop seq
    for (int k = 0; k < N; k++)
        row[k] = k;
}

int main(int argc, char **argv) {
    fill_row(a[0]);
#pragma acc parallel loop
    for (int i = 0; i < N; i++)
        fill_row(a[i]);
    if (argc > 0)
    // expect-note@+2: 'main' is not a routine
    // expect-note@+1: write 'parallel loop'
#pragma acc loop gang // expect-error: missing region: the host runs this loop itself
        for (int i = 0; i < N; i++)
#pragma acc loop vector
            for (int k = 0; k < N; k++)
                a[i][k]++;
    else
#pragma acc loop
        for (int i = 0; i < N; i++)
            a[i][0] = !argv;
}
