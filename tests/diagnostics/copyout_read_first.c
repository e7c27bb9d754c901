// Only an array of which every use starts with a read draws the warning.
void solve(int n, double *updated, double *solved, double *cleared, double *zeroed) {
    // expect-warning@+1: line 12 reads 'updated' before anything sets it, so it is copied in too
#pragma acc data copyout(updated[:n], solved[:n], cleared[:n]) copyout(zero : zeroed[:n])
    {
#pragma acc parallel loop
        for (int i = 0; i < n; i++)
            cleared[i] = 0;
#pragma acc serial
        for (int i = 0; i < n; i++) {
            solved[i] = i > 0 ? solved[i - 1] : 1;
            updated[i] += solved[i];
            cleared[i] += 1;
            zeroed[i] += 1;
        }
    }
}

void fill_rows(int n, double **rows) {
#pragma acc parallel loop copyout(rows[:n][:1])
    for (int i = 0; i < n; i++)
        rows[i][0] = 1;
}
