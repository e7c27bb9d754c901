// Every form of directive and clause that is valid, older spellings included, is read without a message.
struct mesh { int n; double *x, grid[4][4]; };

#pragma acc routine(later) seq
#pragma acc routine
static int with_no_level(int x) { return x; }
#pragma acc routine gang(dim: 2) nohost
void gangs(void);
#pragma acc routine vector bind("other") dtype(nvidia) seq
void bound(void);
int later(int x) { return x; }

void all(int n, double *a, struct mesh *m, int q) {
    double sum = 0, local[8];
#pragma acc routine(with_no_level) seq
#pragma acc init device_type(NVIDIA, host) device_num(0) if(n)
#pragma acc set default_async(q) device_type(default)
#pragma acc enter data pcopyin(m[:1], m->x[0:m->n]) present_or_create(zero: local[:]), async
#pragma acc update self(m->grid[1:][:], local[n > 2 ? 1 : 2:]) device(a[0:n]) if_present wait(devnum: 0 : queues: q, 2)
#pragma acc wait(queues: 1) async(2) if(q)
#pragma acc data pcopy(a[:n]), copyin(readonly: local), default(present) async dtype(*) wait
#pragma acc kernels reduction(-:sum) self
#pragma acc loop gang(4), vector(length: 32) independent
#pragma GCC diagnostic ignored "-Wshadow"
    for (int i = 0; i < n; i++) {
#pragma acc cache(readonly: a[i:1])
        sum -= a[i] + with_no_level(i);
    }
#pragma acc parallel loop gang(static: *) tile(*, 2) num_gangs(2, 2) device_type(radeon) num_gangs(3)
    for (int i = 0; i < 4; i++)
        for (int j = 0; j < 4; j++)
            local[i + j] = 0;
    switch (n) {
    case 1:
#pragma acc wait
    }
#pragma acc exit data delete(local) detach(m->x) finalize
#pragma acc data // expect-warning: this 'data' construct has no data clause
    a[0] = sum;
#pragma acc shutdown
}
