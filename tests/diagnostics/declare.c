// What a declare directive may name, and where.
struct pair {
    int a, b;
} pair;
int counter, *shared;
_Thread_local int own;

#pragma acc declare copy(counter)     // expect-error: 'declare copy' is allowed only in a function
#pragma acc declare create(pair.a)    // expect-error: 'pair.a' in 'declare' must be a whole variable
#pragma acc declare create(own)       // expect-error: the thread-local 'own' cannot have one device copy
#pragma acc declare create(shared)    // expect-note: it is in 'create' here
#pragma acc declare deviceptr(shared) // expect-error: 'shared' is already in a 'declare' directive

void in_function(void) {
    int local[4], other[4];
#pragma acc declare link(local) // expect-error: 'local' in 'link' must be a file-scope variable
#pragma acc declare create(other)
#pragma acc declare copy(other) // expect-error: 'other' is already in a 'declare' directive
}

#pragma acc routine seq
void in_routine(float *a) {
#pragma acc declare copy(a[0 : 4]) // expect-warning: 'copy' has no effect in a routine
    a[0] = 0;
}
