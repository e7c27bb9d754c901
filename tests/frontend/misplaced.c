// A directive that has no place in the tree is never dropped without an error.
int global;
#pragma acc update device(global) // expect-error: 'update' must be inside a function
#pragma acc routine seq           // expect-error: a function must follow a 'routine' directive that names none
int not_a_function;

struct holder {
#pragma acc declare create(global) // expect-error: before the directive
    int member;
};

void places(int n) {
    if (n)
#pragma acc wait // expect-error: 'wait' is not a statement, so it cannot be the body of another
        n++;
#pragma acc parallel // expect-error: expected a statement after 'parallel', not a declaration
    int m = 0;
    m = n +
#pragma acc wait // expect-error: expected an expression before the directive
        1;
    m = sizeof(({
#pragma acc wait // expect-error: a directive cannot stand in this kind of expression
        n;
    }));
    while (n +) { // expect-error: expected an expression before ')'
#pragma acc wait  // expect-note: that keeps this directive from being translated
    }
    void nested(void) { // expect-error: nested functions
#pragma acc wait
    }
#pragma acc data copy(m) // expect-error: expected a statement after 'data'
}
