/* C89 that draws no warning from any compiler, with every directive in the places where generated code could. */
#define size 1
#define state 2
#define items 3
#define line 4
#define CALL(call) ((void)(call))
#define FIRST_OF_TABLE table[0]

struct vector {
    int n;
    float *values;
    float fixed[4];
};

void library_call(const float *values, unsigned long bytes);
float regions(unsigned n, const float *in, float *out, struct vector *v);
int positions(int n, float *a);
void addresses(float *p, struct vector v);
void counts(int *histogram, int bin, float *total);

static const float weights[2] = {1.0f, 2.0f};
static float table[4];
extern float elsewhere;
#pragma acc declare copyin(weights) create(table, elsewhere)

static float only_in_regions(float x) {
    return x * weights[1];
}

#pragma acc routine seq nohost
static float only_on_devices(float x) {
    return x + elsewhere;
}

#pragma acc routine seq bind(only_on_devices)
static float replaced(float x) {
    return x;
}

static float sum_of(unsigned n, const float *in, int chosen) {
    register unsigned i;
    register float sum = 0.0f;
    float unset, maybe_set;
    const float *unset_pointer;
    if (chosen)
        maybe_set = 1.0f;
#pragma acc parallel loop reduction(+ : sum) copyin(in[0 : n]) num_gangs(n) async(n) wait(n, 2) if (in)
    for (i = 0; i < n; i++) {
        if (chosen) {
            unset_pointer = in;
            maybe_set = unset = only_in_regions(in[i]);
        }
        if (chosen)
            sum += unset + replaced(maybe_set) + unset_pointer[i];
    }
#pragma acc wait
    return sum;
}

float regions(unsigned n, const float *in, float *out, struct vector *v) {
    const float scale = 2.0f;
    volatile int flag = 1;
    unsigned i;
#pragma acc data copyin(in[0 : n], scale, flag) copyout(out[0 : n]) copy(v->values[0 : v->n]) device_type(nvidia) async(1)
    {
#pragma acc kernels
        for (i = 0; i < n; i++)
            out[i] = in[i] * scale + (float)flag + v->values[0] + v->fixed[1];
    }
    return sum_of(n, in, flag);
}

int positions(int n, float *a) {
#pragma acc init
    int before = n;
#pragma acc declare present(a[0 : n])
#pragma acc update device(a[0 : n]) if (n > 0)
    int after = before;
    if (n > 1)
#pragma acc serial
        a[0] = 0.0f;
    else
#pragma acc data copy(after)
        after++;
    switch (n) {
    case 0:
        after++;
#pragma acc set device_num(n)
        break;
    default:
        break;
    }
    return after;
}

void addresses(float *p, struct vector v) {
#pragma acc host_data use_device(p, table, v.values) if_present
    {
        library_call(p, sizeof *p);
        library_call(table, sizeof table);
        CALL(library_call(v.values, 1));
        library_call(&FIRST_OF_TABLE, 1);
    }
}

void counts(int *histogram, int bin, float *total) {
    int old;
#pragma acc atomic capture
    old = histogram[bin + 1]++;
#pragma acc atomic
    *total += (float)old * 0.5f;
}
