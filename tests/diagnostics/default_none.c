// Under default(none), each variable that a region reaches needs a visible clause.
float table[8];
#pragma acc declare create(table)

struct vector {
    float *values;
};

void on_construct(int n, float *a, float *b, float scale, struct vector v) {
    int i;
    float temporary;
#pragma acc parallel loop default(none) copy(a[0 : n], v.values[0 : n]) firstprivate(n) private(temporary)
    for (i = 0; i < n; i++) {
        float local = table[0] + sizeof b;
        temporary = b[i];                              // expect-error: 'b' needs a data clause under default(none)
        a[i] = v.values[i] + local + temporary * scale; // expect-error: 'scale' needs a data clause under default(none)
    }
}

void on_data(float *a, float sum) {
    int j;
#pragma acc data default(none) copy(a[0 : 8])
    {
#pragma acc kernels
#pragma acc loop reduction(+ : sum) // expect-error: 'sum' needs a data clause under default(none)
        for (j = 0; j < 8; j++)
            sum += a[j];
#pragma acc kernels default(present)
        a[0] = sum;
    }
}
