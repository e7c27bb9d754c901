// Each loop and each call must use a lower level of parallelism than what is around it.
#define EACH(i) for (int i = 0; i < 8; i++)

#pragma acc routine gang
void gang_work(float *a);
#pragma acc routine worker
void worker_work(float *a);
#pragma acc routine vector
void vector_work(float *a);

void loops(float *a) {
#pragma acc parallel loop gang // expect-note: the enclosing loop is here
    EACH(i) {
#pragma acc loop gang // expect-error: a 'gang' loop cannot be inside a 'gang' loop
        EACH(j) a[j] = 0;
    }
#pragma acc parallel loop gang vector
    EACH(i) {
#pragma acc loop seq
        EACH(j) {
#pragma acc loop worker // expect-error: a 'worker' loop cannot be inside a 'vector' loop
            EACH(k) a[k] = 0;
        }
    }
#pragma acc parallel loop gang(dim : 2) num_gangs(2, 2, 2)
    EACH(i) {
#pragma acc loop gang(dim : 3) // expect-error: a 'gang(dim:3)' loop cannot be inside a 'gang(dim:2)' loop
        EACH(j) a[j] = 0;
#pragma acc loop gang(dim : 1)
        EACH(j) a[j] = 0;
    }
#pragma acc parallel loop gang device_type(nvidia) vector
    EACH(i) {
#pragma acc loop vector // expect-error: a 'vector' loop cannot be inside a 'vector' loop
        EACH(j) a[j] = 0;
    }
#pragma acc kernels loop vector
    EACH(i) {
#pragma acc loop gang // expect-error: a 'gang' loop cannot be inside a 'vector' loop
        EACH(j) a[j] = 0;
    }
#pragma acc kernels loop gang(dim : 2) // expect-error: 'gang' cannot have a dimension in a 'kernels' construct
    EACH(i) a[i] = 0;
}

void calls(float *a) {
#pragma acc parallel loop gang
    EACH(i) {
        gang_work(a); // expect-error: a call of the 'gang' routine 'gang_work' cannot be inside a 'gang' loop
        worker_work(a);
#pragma acc loop vector
        EACH(j) vector_work(a); // expect-error: a call of the 'vector' routine 'vector_work' cannot be inside a 'vector'
    }
}

#pragma acc routine vector // expect-note: the level of 'narrow' is set here
void narrow(float *a) {
#pragma acc loop worker // expect-error: a 'worker' loop cannot be in a 'vector' routine
    EACH(i) a[i] = 0;
    worker_work(a); // expect-error: a call of the 'worker' routine 'worker_work' cannot be in a 'vector' routine
    vector_work(a);
}

#pragma acc routine seq
void sequential(float *a) {
#pragma acc loop vector // expect-error: a 'vector' loop cannot be in a 'seq' routine
    EACH(i) a[i] = 0;
}
