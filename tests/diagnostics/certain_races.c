/* Races that are certain, and loops like them that have none. */
typedef struct Body {
    double *x, total;
    int n;
} Body;

void dependences(int n, int m, double *a, double *b, double (*grid)[64], Body *body) {
#pragma acc parallel loop // expect-note: write the results to another array, or make the loop 'seq'
    for (int i = 1; i < n; i++)
        a[i] = a[i - 1] + b[i]; // expect-warning: race on 'a': the element that is read here is written at line 10, 1 iteration earlier in 'i'
#pragma acc kernels loop independent // expect-note: declares the iterations independent
    for (int i = 0; i < 100; i += 2)
        a[i] = a[i + 40]; // expect-warning: 20 iterations later in 'i'
#pragma acc parallel loop collapse(2) // expect-note: independent
    for (int i = 1; i < n; i++)
        for (int j = 1; j < 64; j++)
            grid[i][j] = grid[i][j - 1]; // expect-warning: 1 iteration earlier in 'j'
#pragma acc parallel loop // expect-note: independent
    for (int i = n - 2; i >= 0; i--)
        for (int j = 0; j < m; j++) {
            int at = i * m + j;
            a[at] += a[at + m]; // expect-warning: 1 iteration earlier in 'i'
        }
#pragma acc parallel loop // expect-note: independent
    for (int i = 0; i < body->n; i++) {
        body->x[i] = 1;
        body->x[i + 1] = 2; // expect-warning: the element that is written here
    }
}

void shared_places(int n, double *a, double *b, Body *body) {
    double work[8], running = 0;
#pragma acc parallel loop // expect-note: add a 'reduction' clause, or make the update 'atomic'
    for (int i = 0; i < n; i++)
        body->total += a[i]; // expect-warning: race on 'body': every iteration in 'i' updates the same element
#pragma acc parallel loop // expect-note: add a 'private' clause
    for (int i = 0; i < n; i++) {
        double value = a[i];
        for (int k = 0; k < 8; k++)
            work[k] = value * k; // expect-warning: race on 'work': every iteration in 'i' writes the same element
        b[i] = work[i % 8];
    }
#pragma acc parallel loop // expect-note: compute the value from the index
    for (int i = 0; i < n; i++) {
        running += a[i];
        b[i] = running; // expect-warning: race on 'running': line 45 passes its value
    }
}

void no_races(int n, int m, double *a, double *b, double (*grid)[64], const int *at) {
    double work[8], sum = 0, temporary;
#pragma acc parallel loop
    for (int i = 0; i < n; i += 2)
        a[i] = a[i + 1];
#pragma acc parallel loop
    for (int i = 0; i < 40; i++)
        a[i] = a[i + 40];
#pragma acc parallel loop
    for (int i = 0; i < n; i++)
        a[i] = a[i + n] + a[i + 1024] + a[at[i]];
#pragma acc parallel loop
    for (int i = 1; i < n; i++)
        if (i % 2)
            a[i] = a[i - 1];
#pragma acc parallel loop
    for (int i = 1; i < n; i++) {
        if (i % 2)
            continue;
        a[i] = a[i - 1];
    }
#pragma acc parallel loop
    for (int i = 0; i < n; i++)
#pragma acc loop seq
        for (int j = 1; j < 64; j++)
            grid[i][j] = grid[i][j - 1];
#pragma acc parallel loop
    for (int i = 1; i < n; i++)
        for (int j = i; j <= i; j++)
            grid[i][j] = grid[i - 1][j];
#pragma acc kernels loop
    for (int i = 1; i < n; i++)
        a[i] = a[i - 1];
#pragma acc parallel loop gang num_gangs(1)
    for (int i = 1; i < n; i++)
        a[i] = a[i - 1];
#pragma acc parallel loop private(work) reduction(+ : b[0:1]) copy(sum)
    for (int i = 0; i < n; i++) {
        work[0] = temporary = a[i];
        b[0] += work[0];
        sum += temporary;
        grid[0][0] = m;
#pragma acc atomic
        grid[1][1] += i;
        a[i] = temporary;
    }
#pragma acc parallel loop
    for (int i = 0; i < n; i++) {
        double *row = a + i * m;
        row[0] = i;
    }
#pragma acc parallel loop
    for (int i = 0; i < 1; i++)
        b[0] += a[i];
}

void partial_results(int n, double *a) {
    double sum = 0, total = 0;
#pragma acc parallel
    {
#pragma acc loop reduction(+ : sum) // expect-note: end it after the loop, or use 'kernels'
        for (int i = 0; i < n; i++)
            sum += a[i];
#pragma acc loop
        for (int i = 0; i < n; i++)
            a[i] /= sum; // expect-warning: each gang has only its own share of 'sum' here
    }
#pragma acc parallel reduction(+ : total)
    {
        double share = 0, whole = 0;
#pragma acc loop gang reduction(+ : share)
        for (int i = 0; i < n; i++)
            share += a[i];
        total += share;
#pragma acc atomic
        a[n] += share;
#pragma acc loop vector reduction(+ : whole)
        for (int i = 0; i < n; i++)
            whole += a[i];
        a[n + 1] = whole;
    }
}
