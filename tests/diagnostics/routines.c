// The routine directive.
#pragma acc routine seq // expect-note: the other directive is here
void twice(void);
#pragma acc routine(twice) vector // expect-error: the 'routine' directives for 'twice' differ

void last(void), other(void);
#pragma acc routine seq bind(last)
void middle(void);
#pragma acc routine(middle) seq bind(other) // expect-error: the 'routine' directives for 'middle' differ
#pragma acc routine seq bind(middle)        // expect-error: cannot bind to 'middle', which has a 'bind' clause itself
void first(void);

#pragma acc routine seq
int counts(void) {
    static const int step = 2;
    static int count; // expect-error: the routine 'counts' cannot have the static variable 'count'
    return count += step;
}

#pragma acc routine seq nohost
int device_only(void) {
    return 1;
}

#pragma acc routine seq
int both(void) {
    return device_only(); // expect-warning: this call stops the program if the host calls 'both'
}

int host_only(void) {
    int result;
#pragma acc serial copyout(result)
    result = device_only();
    return result + device_only(); // expect-error: 'device_only' is 'nohost', so host code cannot call it
}
