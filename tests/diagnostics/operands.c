// The types and values of clause arguments.
struct pair {
    int a, b;
};

void operands(int n, float *a, struct pair pair) {
#pragma acc parallel if (pair) // expect-error: the argument of 'if' must be a scalar, but its type is 'struct pair'
    a[0] = 0;
#pragma acc parallel num_gangs(n / 2.0) // expect-error: the argument of 'num_gangs' must be an integer
    a[0] = 0;
#pragma acc parallel vector_length(0) // expect-error: the argument of 'vector_length' must be positive, but it is 0
    a[0] = 0;
#pragma acc wait(a)              // expect-error: the argument of 'wait' must be an integer, but its type is 'float *'
#pragma acc wait async(0.5)      // expect-error: the argument of 'async' must be an integer
#pragma acc set device_num(a[0]) // expect-error: the argument of 'device_num' must be an integer

#pragma acc parallel loop collapse(n) // expect-error: the argument of 'collapse' must be a constant
    for (int i = 0; i < n; i++)
        a[i] = 0;
#pragma acc parallel loop collapse(-1) // expect-error: the argument of 'collapse' must be positive, but it is -1
    for (int i = 0; i < n; i++)
        a[i] = 0;
#pragma acc parallel loop gang(dim : 4) // expect-error: the dimension of 'gang' must be the constant 1, 2 or 3
    for (int i = 0; i < n; i++)
        a[i] = 0;
#pragma acc parallel loop tile(n) // expect-warning: this tile size is not a constant
    for (int i = 0; i < n; i++)
        a[i] = 0;
}
