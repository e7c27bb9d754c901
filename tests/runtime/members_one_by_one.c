/* The members of a struct are mapped one by one, and regions use several of them. */
// probes: it reads stale values to see what was copied
// targets: cuda opencl pezy
#include "check.h"

#include <openacc.h>

enum { N = 64 };

typedef struct Series {
    char tag;
    int count;
    double weight, *values;
} Series;

typedef struct Fields {
    double a[N], unused[N], b[N], scale;
} Fields;

static void with_a_pointer(void) {
    double values[N] = {0};
    Series s = {'x', N, 2, values};
#pragma acc enter data copyin(s.count, s.weight, s.values[0 : N])
    s.weight = -1;
    for (int round = 0; round < 2; round++) {
#pragma acc serial present(s.count, s.weight, s.values[0 : N])
        {
            for (int i = 0; i < s.count; i++)
                s.values[i] += s.weight * i;
            s.weight++;
        }
    }
    CHECK(!acc_is_present(&s.tag, 1) && !acc_is_present(&s.values, sizeof s.values));
    CHECK_EQUAL(-1, s.weight);
#pragma acc exit data copyout(s.weight, s.values[0 : N]) delete (s.count)
    CHECK(s.tag == 'x' && s.values == values);
    CHECK_EQUAL(4, s.weight);
    CHECK_EQUAL(5 * (N - 1), values[N - 1]);
}

static void add_scaled(Fields *f) {
#pragma acc parallel loop present(f->a, f->b) async(1)
    for (int i = 0; i < N; i++)
        f->b[i] += f->scale * f->a[i];
    f->unused[0]++;
#pragma acc wait
}

static void in_separate_directives(Fields *f) {
    *f = (Fields){.a[N - 1] = 1, .b[N - 1] = 10, .scale = 2};
#pragma acc enter data copyin(f->b)
#pragma acc enter data copyin(f->a)
    void *b_on_device = acc_deviceptr(f->b);
    add_scaled(f);
    f->scale = 3;
    add_scaled(f);
#pragma acc parallel loop present(f->b)
    for (int i = 0; i < N; i++)
        f->b[i]++;
    f->unused[1] = 1;
#pragma acc parallel loop present(f->a, f->b) async(2)
    for (int i = 0; i < N; i++)
        f->a[i] = f->b[i];
    f->unused[1] = 2;
#pragma acc wait
    CHECK_EQUAL(2, f->unused[1]);
#pragma acc exit data delete (f->a)
    CHECK(!acc_is_present(f->a, sizeof f->a) && acc_deviceptr(f->b) == b_on_device);
    CHECK_EQUAL(10, f->b[N - 1]);
#pragma acc exit data copyout(f->b)
    CHECK_EQUAL(16, f->b[N - 1]);
}

static void in_a_data_construct(Fields *f) {
    *f = (Fields){.a[0] = 1};
#pragma acc data copyin(f->a) copy(f->b)
    for (f->scale = 1; f->scale < 4; f->scale++)
        add_scaled(f);
    CHECK_EQUAL(6, f->b[0]);
    CHECK_EQUAL(3, f->unused[0]);
}

int main(void) {
    Fields fields;
    with_a_pointer();
    in_separate_directives(&fields);
    size_t free_memory = acc_get_property(0, acc_get_device_type(), acc_property_free_memory);
    in_a_data_construct(&fields);
    CHECK(!acc_is_present(fields.b, 1));
    CHECK_EQUAL(free_memory, acc_get_property(0, acc_get_device_type(), acc_property_free_memory));
}
