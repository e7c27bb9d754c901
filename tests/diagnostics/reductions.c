// Reduction operators against types, and reductions against each other and against private copies.
#define EACH(i) for (int i = 0; i < 8; i++)

struct mixed {
    int count;
    double weights[2];
};
union either {
    int whole;
    float real;
};
int total;

void types(double d, double _Complex z, int *p, int **rows, struct mixed m, union either u, const int c) {
    float array[4];
#pragma acc parallel reduction(& : d) // expect-error: cannot reduce 'd' with '&': the operator does not apply to 'double'
    d++;
#pragma acc parallel reduction(max : z) // expect-error: cannot reduce 'z' with 'max'
    z += 1;
#pragma acc parallel reduction(+ : p) // expect-error: the operator does not apply to 'int *'
    p[0]++;
#pragma acc parallel reduction(^ : array[0 : 2]) // expect-error: the operator does not apply to 'float'
    array[0]++;
#pragma acc parallel reduction(| : m) // expect-error: cannot reduce 'm' with '|': the operator does not apply to 'double'
    m.count++;
#pragma acc parallel reduction(+ : u) // expect-error: the operator does not apply to 'union either'
    u.whole++;
#pragma acc parallel reduction(+ : c) // expect-error: cannot reduce 'c', which is const
    p[0] = c;
#pragma acc parallel reduction(+ : m.count) // expect-error: 'm.count' in 'reduction' must be a whole variable
    m.count++;
#pragma acc parallel private(rows[0 : 2][0 : 2]) // expect-error: in 'private' must be one block of memory
    rows[0][0] = 1;
#pragma acc parallel firstprivate(array[1]) // expect-error: must be a whole variable or a section of one
    array[1] = 1;
}

void conflicts(int s) {
#pragma acc parallel private(s) firstprivate(s) // expect-error: 's' cannot be in 'firstprivate', since it is already
    s++;
#pragma acc parallel loop reduction(+ : s) private(s) // expect-error: since it is already in 'reduction'
    EACH(i) s++;
#pragma acc parallel loop reduction(+ : s) reduction(* : s) // expect-error: since it is already in 'reduction'
    EACH(i) s++;
#pragma acc parallel loop reduction(+ : s) // expect-note: the outer reduction is here
    EACH(i) {
#pragma acc loop reduction(max : s) // expect-error: 's' is reduced with 'max' inside a reduction with '+'
        EACH(j) s = j > s ? j : s;
    }
#pragma acc parallel num_gangs(2, 2) reduction(+ : s) // expect-error: gangs that have more than one dimension
    s++;
#pragma acc parallel loop gang(dim : 2) reduction(+ : s) // expect-error: gangs that have more than one dimension
    EACH(i) s++;
}

#pragma acc routine vector
void orphaned(void) {
#pragma acc loop reduction(+ : total) // expect-error: a reduction in a routine needs a private variable
    EACH(i) total++;
}
