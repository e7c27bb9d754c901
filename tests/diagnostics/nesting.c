// Directives that the host carries out cannot stand in device code, and the reverse draws a warning.
void in_regions(int n, float *a) {
#pragma acc parallel // expect-note: the 'parallel' construct starts here
    {
#pragma acc kernels // expect-error: 'kernels' cannot appear inside a compute construct
        a[0] = 1;
#pragma acc data copy(a[0 : n]) // expect-error: 'data' cannot appear inside a compute construct
        a[0] = 2;
#pragma acc update self(a[0 : n])       // expect-error: 'update' cannot appear inside a compute construct
#pragma acc wait                        // expect-error: 'wait' cannot appear inside a compute construct
#pragma acc enter data create(a[0 : n]) // expect-error: 'enter data' cannot appear inside a compute construct
#pragma acc init                        // expect-error: 'init' cannot appear inside a compute construct
#pragma acc host_data use_device(a)     // expect-error: 'host_data' cannot appear inside a compute construct
        a[0] = 3;
    }
}

#pragma acc routine seq // expect-note: this directive makes it device code
void in_routine(int n, float *a) {
#pragma acc serial // expect-error: 'serial' cannot appear in the routine 'in_routine'
    a[0] = 1;
#pragma acc update self(a[0 : n]) // expect-error: 'update' cannot appear in the routine 'in_routine'
}

static void called(float *a) {
#pragma acc exit data delete (a[0 : 1]) // expect-error: cannot appear in 'called', which is called from device code
#pragma acc loop
    for (int i = 0; i < 2; i++)
        a[i] = 0;
}

void caller(float *a) {
#pragma acc serial
    called(a);
}

void only_on_host(int n, float *a) {
#pragma acc loop // expect-warning: this loop runs in order on the host
    for (int i = 0; i < n; i++) {
#pragma acc cache(a[i : 1]) // expect-warning: 'cache' has no effect outside a compute construct
        a[i] = 0;
    }
}
