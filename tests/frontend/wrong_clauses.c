// Which clauses a directive takes, how often, and with what operands.
#pragma acc routine gang worker // expect-error: 'worker' cannot be combined with 'gang'
void two_levels(void);
#pragma acc routine vector(32) // expect-error: 'vector' takes no size on 'routine'
void sized(void);

void clauses(int n, double *a) {
#pragma acc serial num_gangs(2) // expect-error: the 'num_gangs' clause is not allowed on 'serial'
    a[0] = n;
#pragma acc parallel if(n) if(n > 1) // expect-error: the 'if' clause may appear only once
    a[0] = n;
#pragma acc parallel device_type(nvidia) copy(n) // expect-error: the 'copy' clause cannot follow 'device_type'
    a[0] = n;
#pragma acc parallel num_gangs(1, 2, 3, 4) // expect-error: 'num_gangs' takes at most 3 arguments on 'parallel'
    a[0] = n;
#pragma acc kernels num_gangs(1, 2) // expect-error: 'num_gangs' takes one argument on 'kernels'
    a[0] = n;
#pragma acc parallel default(shared) // expect-error: expected 'none' or 'present' before 'shared'
    a[0] = n;
#pragma acc parallel num_workers // expect-error: expected '(' before the end of the directive
    a[0] = n;
#pragma acc parallel reduction(n) // expect-error: expected a reduction operator and ':' before 'n'
    a[0] = n;
#pragma acc parallel loop seq vector // expect-error: 'vector' cannot be combined with 'seq'
    for (int i = 0; i < n; i++)
        a[i] = 0;
#pragma acc parallel loop gang(dim: 1, dim: 2) // expect-error: 'gang' takes at most one 'dim' argument
    for (int i = 0; i < n; i++)
        a[i] = 0;
#pragma acc parallel loop independent(1) // expect-error: 'independent' takes no arguments
    for (int i = 0; i < n; i++)
        a[i] = 0;
#pragma acc update async                // expect-error: 'update' needs at least one 'self', 'host' or 'device' clause
#pragma acc enter data copyin(a[0:n]    // expect-error: expected ',' or ')' before the end of the directive
#pragma acc enter data copyin()         // expect-error: expected an expression before ')'
#pragma acc enter data copyin(a[0:1.5]) // expect-error: a subscript or bound must be an integer, not 'double'
#pragma acc enter data copyin(n[0:1])   // expect-error: a value of type 'int' cannot be subscripted
#pragma acc exit data copyout(a[0:n]);  // expect-error: expected a clause before ';'
}
