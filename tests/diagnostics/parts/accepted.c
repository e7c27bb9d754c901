// Each of these breaks a restriction of the standard, or stands at its edge.
#define EACH(i) for (int i = 0; i < n; i++)

extern float table[8];
#pragma acc declare create(table)
float table[8];
#pragma acc declare copyin(table)

#pragma acc routine
static float twice(float x) {
    return 2 * x;
}

static void orphaned(int n, float *a) {
#pragma acc loop vector
    EACH(i) a[i] = twice(a[i]);
}

void clauses(int n, float *a, void *bytes, float sum) {
#pragma acc data copyin(a[0 : n], bytes[0 : n]) copyout(a[0 : n])
#pragma acc parallel loop gang(4) worker(2) vector(32)
    EACH(i) a[i] = 0;
#pragma acc kernels loop gang(4) vector(8)
    EACH(i) {
#pragma acc loop gang(4) vector(8)
        EACH(j) a[j] = 0;
    }
#pragma acc parallel loop firstprivate(sum) reduction(+ : sum) deviceptr(a[0 : n])
    EACH(i) sum += a[i];
#pragma acc parallel
    orphaned(n, a);
}

void loops(int n, float *a) {
#pragma acc parallel
    {
#pragma acc loop seq
        while (n > 0)
            a[--n] = 0;
#pragma acc loop auto
        for (int i = 1; i < n; i *= 2)
            if (a[i] > 0)
                break;
#pragma acc loop
        for (float *p = a + n; a != p; p = p - 1)
            p[-1] = 0;
    }
#pragma acc serial loop
    EACH(i) {
        if (a[i] > 0)
            break;
    }
#pragma acc parallel loop collapse(force : 2)
    {
        EACH(i) {
            float first = a[i];
            EACH(j) {
#pragma acc atomic
                a[0] = a[0] + first - j;
            }
        }
    }
}
