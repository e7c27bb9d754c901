// A parallel loop's trip count must be known when it starts.
void shapes(int n, float *a) {
    int i, j;
#pragma acc parallel loop // expect-error: 'parallel loop' must be followed by a 'for' loop
    a[0] = 0;
#pragma acc parallel loop
    while (n > 0) // expect-error: it must be a 'for' loop
        a[--n] = 0;
#pragma acc parallel loop
    for (i = 1; i < n; i *= 2) // expect-error: the step must add to or subtract from one variable
        a[i] = 0;
#pragma acc parallel loop
    for (i = 0, j = 0; i < n; i++) // expect-error: the initialisation must set the loop variable and nothing else
        a[i] = j;
#pragma acc parallel loop
    for (i = 0; i * i < n; i++) // expect-error: the condition must compare the loop variable with a limit
        a[i] = 0;
#pragma acc parallel loop
    for (float x = 0; x < 1; x += 0.5f) // expect-error: the loop variable must be an integer or a pointer
        a[0] = x;
#pragma acc parallel loop
    for (i = 0; i < n - i; i++) // expect-error: the limit must not change from one iteration to the next
        a[i] = 0;
#pragma acc parallel loop
    for (i = 1; i < n; i += i) // expect-error: the step must not change from one iteration to the next
        a[i] = 0;
#pragma acc parallel loop
    for (i = 0; i < n; i += 1.5) // expect-error: the step must be an integer
        a[i] = 0;
#pragma acc kernels loop independent
    for (i = 0; i < n; i--) // expect-error: the step must move the loop variable towards its limit
        a[i] = 0;
}

void bodies(int n, float *a) {
#pragma acc parallel loop
    for (int i = 0; i < n; i++)
        a[i++] = 0; // expect-error: the body of a parallel loop cannot change its variable 'i'
#pragma acc parallel loop
    for (int i = 0; i < n; i++)
        n -= a[i] > 0; // expect-error: cannot change 'n', on which its trip count depends
}

void nests(int n, float *a) {
#pragma acc parallel loop collapse(2) // expect-error: collapse(2) needs 2 nested loops
    for (int i = 0; i < n; i++)       // expect-note: this nest has 1
        a[i] = 0;
#pragma acc parallel loop collapse(2) seq // expect-error: collapse(2) needs 2 nested loops
    for (int i = 0; i < n; i++) {
        a[i] = 0;
        for (int j = 0; j < n; j++)
            a[j]++;
    }
#pragma acc parallel loop tile(4, 4, 4) // expect-error: a tile with 3 sizes needs 3 nested loops
    for (int i = 0; i < n; i++)         // expect-note: this nest has 2
        for (int j = 0; j < n; j++)
            a[j] = 0;
#pragma acc parallel loop collapse(2)
    for (int i = 0; i < n; i++)
        for (int j = i; j < n; j++) // expect-error: the bounds of a loop under 'collapse' cannot depend on 'i'
            a[j] = 0;
#pragma acc parallel loop collapse(force : 2)
    for (int i = 0; i < n; i++) {
        int length = (int)a[i];
#pragma acc atomic // expect-error: the code between collapsed loops cannot use OpenACC
        a[0]++;
        for (int j = 0; j < length; j++) // expect-error: cannot depend on 'length', which changes in the nest
            a[j] = 0;
    }
    int k = 0;
#pragma acc parallel loop collapse(2)
    for (int i = 0; i < n; i++)
        for (; k < n; k++) // expect-error: an inner loop under 'collapse' must set its variable 'k'
            a[k] = 0;
}
