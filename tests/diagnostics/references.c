// The variables, members and sections in data clauses.
struct hidden;
struct cell {
    double *values;
    unsigned flag : 1;
};
extern double unsized[];
enum { COUNT = 3 };

void sections(int n, double *p, double **rows, double open[], struct cell *cells) {
    double fixed[10], grid[4][6];
#pragma acc enter data copyin(p[ : ])          // expect-error: needs a length, since the size of the array is not known
#pragma acc enter data copyin(rows[0 : n][1 : ]) // expect-error: needs a length
#pragma acc enter data copyin(open[ : ])       // expect-error: needs a length
#pragma acc enter data copyin(p[0 : -1])       // expect-error: has a negative length
#pragma acc enter data copyin(fixed[5 : 6])    // expect-error: lies outside the array, which has 10 elements
#pragma acc enter data copyin(fixed[-1 : n])   // expect-error: lies outside the array
#pragma acc enter data copyin(fixed[n : 11])   // expect-error: lies outside the array
#pragma acc enter data copyin(fixed[10])       // expect-error: lies outside the array
#pragma acc enter data copyin(grid[0 : 4][0 : 7]) // expect-error: which has 6 elements in that dimension
#pragma acc enter data copyin(grid[0 : 4][1 : 2]) // expect-warning: is not contiguous
#pragma acc update device(grid[0 : 4][1 : 2], fixed[5 : 5], fixed[5 : ], p[-1 : 2])
#pragma acc update device(cells[0 : n].values) // expect-error: selects a member of a section
}

void kinds(int n, double *p, struct hidden *secret, struct cell cell) {
    double fixed[10];
    const int limit = 3;
#pragma acc enter data copyin(n + 1)         // expect-error: must be a variable, a member or a section
#pragma acc enter data copyin(COUNT)         // expect-error: 'COUNT' in 'copyin' must be a variable
#pragma acc enter data copyin(sections)      // expect-error: 'sections' in 'copyin' must be a variable
#pragma acc enter data copyin(unsized)       // expect-error: the size of 'unsized' is not known
#pragma acc enter data copyin(secret[0 : 1]) // expect-error: 'struct hidden' is an incomplete type
#pragma acc enter data copyin(cell.flag)     // expect-error: the bit-field 'cell.flag' cannot be in a clause
#pragma acc enter data attach(n)             // expect-error: 'n' in 'attach' must be a pointer
#pragma acc exit data detach(cell)           // expect-error: 'cell' in 'detach' must be a pointer
#pragma acc exit data copyout(limit)         // expect-warning: 'limit' is const, so it is not copied to the host
#pragma acc serial deviceptr(fixed)          // expect-error: 'fixed' in 'deviceptr' must be a pointer
    p[0] = 0;
}
