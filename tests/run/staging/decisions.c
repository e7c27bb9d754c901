/* Why data is not staged. What is staged is marked in the parts, which results.c runs. */
// targets: cuda
// with: parts/tiles.c parts/windows.c parts/blocks.c

#pragma acc routine seq
static int sum_of_two(const int *a) {
#pragma acc cache(a[0 : 2]) // expect-info: not cached: each thread calls its routine by itself
    return a[0] + a[1];
}

#pragma acc routine seq
static void clear(int *place) {
    *place = 0;
}

void sections(int n, int *a, int *b, int *c, int *d, int *e, int **rows, int *where) {
#pragma acc parallel loop deviceptr(a, b, c, d, e, rows, where)
    for (int i = 0; i < n; i++) {
        int own[4] = {i};
#pragma acc cache(b[i])                // expect-info: 'b[i]' is not cached: it is written here
#pragma acc cache(a[i : 10000])        // expect-info: not cached: it needs 41024 bytes of local memory
#pragma acc cache(c[i : n])            // expect-info: not cached: no bound on its size is known at compile time
#pragma acc cache(d[where[i] : 2])     // expect-info: not cached: its place does not move in even steps
#pragma acc cache(rows[0 : 2][i : 2])  // expect-info: not cached: its rows are not one block of memory
#pragma acc cache(where)               // expect-info: not cached: its length is not known
#pragma acc cache(own)                 // expect-info: not cached: it is private, and not to a gang
#pragma acc cache(n)                   // expect-info: not cached: it is a scalar
#pragma acc cache(e[i : 2])            // expect-info: not cached: no read after it is seen to lie in it
        b[i] += a[i] + c[i] + d[where[i]] + rows[1][i] + own[i % 4] + e[i + 2] + sum_of_two(a);
    }
#pragma acc parallel loop deviceptr(a, b)
    for (int i = 0; i < n; i++) {
#pragma acc cache(a[i : 2]) // expect-info: not cached: a call or a store before its reads may change it
        clear(&b[i]);
        b[i] += a[i + 1];
    }
}

void unknown_ends(int n, int **rows, double *b) {
#pragma acc parallel loop deviceptr(rows, b)
    for (int i = 0; i < n; i++) {
#pragma acc cache(rows[0][i - 1 : 2]) // expect-info: not cached: it may reach past the array, whose ends are not known
        b[i] = rows[0][i > 1 ? i - 1 : 0];
    }
}

void control_flow(int n, int *a, int *b) {
#pragma acc parallel loop deviceptr(a, b)
    for (int i = 0; i < n; i++) {
        if (b[i]) {
#pragma acc cache(a[i : 2]) // expect-info: not cached: the threads of a gang may not all reach the directive
            b[i] = a[i] + a[i + 1];
        }
        for (int first = 0; first < i; first += 2) {
#pragma acc cache(a[first : 2]) // expect-info: not cached: the threads of a gang do not go through the loops around it
            b[i] += a[first + 1];
        }
    }
#pragma acc parallel loop gang worker deviceptr(a, b)
    for (int i = 0; i < n; i++) {
#pragma acc cache(a[i : 32]) // expect-info: not cached: the workers of a gang reach it separately
#pragma acc loop vector
        for (int j = 0; j < 32; j++)
            b[32 * i + j] = a[i + j];
    }
#pragma acc serial deviceptr(a, b)
    {
#pragma acc cache(a[0 : 2]) // expect-info: not cached: each gang has only one thread
        b[0] = a[1];
    }
}

void tiles(int n, double *a, double *b) {
#pragma acc parallel loop tile(8, 8) deviceptr(a, b) // expect-info: tile: nothing is staged
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++)
            b[i * n + j] = a[i * n + j] * a[i * n + j];
#pragma acc parallel loop tile(128, 128) deviceptr(a, b) // expect-info: tile: 'a' is not staged: it needs
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++)
            b[i * n + j] = a[j * n + i];
}

int main(void) {
}
