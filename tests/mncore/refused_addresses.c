// targets: mncore
typedef struct Link {
    struct Link *next;
    int value;
} Link;

void scatter(int n, const double *x, double *y) {
#pragma acc parallel loop copyin(x[0:n]) copy(y[0:n])
    for (int i = 0; i < n; i++)
        y[(int)x[i]] = i; // expect-error: the place of 'y[(int)x[i]]' depends on what the iteration computes
}

void chase(int n, Link *heads, int *sums) {
#pragma acc parallel loop present(heads[0:n], sums[0:n])
    for (int i = 0; i < n; i++)
        for (const Link *link = &heads[i]; link; link = link->next)
            sums[i] += link->value; // expect-error: a PE cannot follow pointers
}

void uneven_arrays(int n, int *out) {
#pragma acc parallel loop copy(out[0:n])
    for (int i = 0; i < n; i++) {
        int own[i + 1]; // expect-error: the size of 'own' differs between iterations
        own[i] = out[i];
        out[i] = own[i];
    }
}
