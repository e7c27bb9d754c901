// An atomic construct outside any region says so if it cannot be made atomic.
void on_host(long double *wide, void *untyped) {
#pragma acc atomic // expect-warning: the host has no atomic instruction for its location
    *wide += 1;
#pragma acc atomic // expect-warning: assign its operands to variables first
    *(int *)untyped += 1;
}
