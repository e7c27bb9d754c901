// Misspelt words get a suggestion, and checking goes on.
void names(int n, double *a) {
    double sum = 0;
#pragma acc paralel loop // expect-error: unknown directive 'paralel loop'; did you mean 'parallel loop'?
    for (int i = 0; i < n; i++)
        a[i] = 0;
#pragma acc kernels lopp gang // expect-error: did you mean 'kernels loop'?
    for (int i = 0; i < n; i++)
        a[i] = 0;
#pragma acc enter_data copyin(a[0:n]) // expect-error: did you mean 'enter data'?
#pragma acc WAIT                      // expect-error: did you mean 'wait'?
#pragma acc frobnicate                // expect-error: unknown directive 'frobnicate'
#pragma acc                           // expect-error: expected the name of a directive
    // expect-error@+3: unknown clause 'copy_in'; did you mean 'copyin'?
    // expect-error@+3: unknown reduction operator 'sum'; did you mean '+'?
    // expect-error@+3: unknown reduction operator 'mx'; did you mean 'max'?
#pragma acc parallel loop copy_in(a[0:n]) \
    reduction(sum: sum) \
    reduction(mx: sum)
    for (int i = 0; i < n; i++)
        a[i] = sum;
#pragma acc enter data copyin(readonyl: a[0:n]) // expect-error: did you mean 'readonly'?
#pragma acc update device(b[0:n])               // expect-error: 'b' is not declared
#pragma acc routine(missing) seq                // expect-error: 'missing' is not declared as a function
}
