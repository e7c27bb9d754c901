// What -Minfo says of arrays that have no data clause.
static double table[100];
#pragma acc routine seq
static void clear(double *row) {
    row[0] = 0;
}

void inferred(int n, const double *a, double *b) {
    // expect-info@+3: unless 'a' is present, the part that is read is copied in
    // expect-info@+2: unless 'b' is present, the part that is written is copied out, and copied in only if it has gaps
    // expect-info@+1: unless 'table' is present, the part that is read or not overwritten is copied in
#pragma acc parallel loop
    for (int i = 0; i < n; i++)
        b[i] = a[i] + table[i]++;
}

void not_inferred(int n, int *order, double *a, double *b, double *c, double **rows) {
    // expect-info@+2: 'b' must be present, as its section cannot be inferred: it is passed to a function at line 22
    // expect-info@+1: unless 'table' is present, all of it is copied: it is passed to a function at line 23
#pragma acc parallel loop
    for (int i = 0; i < n; i++) {
        clear(b + i);
        clear(&table[i]);
    }
    // expect-info@+3: depends on 'order', which the region may change; write a clause such as copy(a[first:length])
    // expect-info@+2: 'c' must be present, as its section cannot be inferred: whether line 33 uses it
    // expect-info@+1: 'rows' must be present, as its section cannot be inferred: its elements are pointers
#pragma acc serial
    {
        for (int i = 0; i < n; i++)
            a[order[i]++] = rows[i][0];
        for (int i = 0; i < n; i++)
            if (c[i] < 0)
                break;
    }
}

double load_of_the_test_repeated(int n, const int *order, double *a) {
    double least = 0;
    // expect-info@+1: unless 'a' is present, the part that is read or not overwritten is copied in
#pragma acc serial copy(least)
    for (int i = 0; i < n; i++) {
        if (a[order[i]] < least)
            least = a[order[i]];
        a[i] = least;
    }
    return least;
}
