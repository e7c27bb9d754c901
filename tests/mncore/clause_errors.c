/* MN-Core's clauses are checked for every target. */
static double a[16][16], b[16][16], line[64], scalar;

void syntax(void) {
#pragma acc enter data copyin(a) l2 // expect-error: expected '(' before the end
#pragma acc enter data copyin(a) l2() // expect-error: expected an array or '[' before ')'
#pragma acc enter data copyin(a) l2(a[4) // expect-error: expected ']' before ')'
#pragma acc enter data copyin(a) l2(a[4];) // expect-error: expected an array or '['
#pragma acc enter data copyin(a) l2(a[1:1]) // expect-error: expected ']' before ':'
#pragma acc enter data copyin(a, b) l2(a[4] b[4]) // expect-error: expected ';' or ')' before 'b'
#pragma acc enter data copyin(a) shadow(a) // expect-error: expected the widths of the halo
#pragma acc enter data copyin(a) device_type(MN_Core) copyin(b) // expect-error: cannot follow 'device_type'
#pragma acc enter data copyin(a) reflect(a) // expect-error: 'reflect' clause is not allowed on 'enter data'
#pragma acc exit data delete(a) l2(a[4]) // expect-error: 'l2' clause is not allowed on 'exit data'
#pragma acc parallel loop shadow(a[1][1]) // expect-error: 'shadow' clause is not allowed on 'parallel loop'
    for (int i = 0; i < 64; i++)
        line[i] = 0;
#pragma acc parallel loop reflect(scalar) // expect-error: 'scalar' in 'reflect' is not an array
    for (int i = 0; i < 64; i++)
        line[i] = 0;
#pragma acc parallel loop reflect(missing) // expect-error: missing
    for (int i = 0; i < 64; i++)
        line[i] = 0;
}

void meaning(int n, double **rows) {
#pragma acc enter data copyin(a) l2(a[3]) // expect-error: must be a power of two or MAX, but it is 3
#pragma acc enter data copyin(a) l1(a[0]) // expect-error: must be a power of two or MAX, but it is 0
#pragma acc enter data copyin(a) mab(a[n]) // expect-error: a number in 'mab' must be an integer constant
#pragma acc enter data copyin(a) pe(a[1L << 40]) // expect-error: can be at most
#pragma acc enter data copyin(a) shadow(a[1:-1][0]) // expect-error: cannot be negative
#pragma acc enter data copyin(a) shadow(a[1:1]) // expect-error: 'a' has 2 dimensions, but 'shadow' gives 1
#pragma acc enter data copyin(line) l2(line[2][2]) // expect-error: 'line' has 1 dimension, but 'l2' gives 2
#pragma acc enter data copyin(line) l2([2][2]) // expect-error: 'line' has 1 dimension, but 'l2' gives 2
#pragma acc enter data copyin(a) l2(b[4]) // expect-error: 'b' in 'l2' must be in a data clause of this directive
#pragma acc enter data copyin(scalar) l2(scalar[4]) // expect-error: 'scalar' is not an array
#pragma acc enter data copyin(scalar) l2([4]) // expect-error: 'l2' needs an array in a data clause
#pragma acc enter data copyin(a, line) l2(a, line[4]) // expect-error: 'line' differs in rank
#pragma acc enter data copyin(a) l2(a[4]; a[2]) // expect-error: 'l2' is given twice for 'a'
#pragma acc enter data copyin(a, line) l2([4][4]) // expect-warning: 'line' has 1 dimension, but 'l2' gives 2, so it
#pragma acc enter data copyin(rows[0:n][0:n]) l2([4][4]) // expect-warning: whose rows are separate arrays
#pragma acc enter data copyin(a) device_type(nvidia) l2([4]) // expect-warning: names neither MN_Core nor MN_Core2
}
