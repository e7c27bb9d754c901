/* What happens to a variable that no clause of the construct names. */
// probes: the host keeps its own value of a firstprivate number
#include "../parts/compare.h"

enum { N = 25 };

static int global_values[N], global_step = 2;

static void aggregates_are_copied(void) {
    struct {
        int values[N], step;
    } box = {.step = 3};
    static int kept[N];
#pragma acc parallel loop
    for (int i = 0; i < N; i++) {
        box.values[i] = box.step * i;
        kept[i] = global_values[i] = global_step * i;
    }
    EACH(i, N)
        CHECK(box.values[i] == 3 * i && kept[i] == 2 * i && global_values[i] == 2 * i);
}

static void scalars_depend_on_the_construct(void) {
    int value = 1, seen[1];
#pragma acc serial copyout(seen)
    seen[0] = ++value + ++global_step;
    CHECK(seen[0] == 5 && value == 1 && global_step == 2);
#pragma acc kernels
    value += 10;
    CHECK_EQUAL(11, value);
#pragma acc data copy(value)
#pragma acc parallel loop
    for (int i = 0; i < N; i++)
        if (i == 17)
            value = i;
    CHECK_EQUAL(17, value);
}

static void through_a_bare_pointer(int *values) {
#pragma acc parallel loop
    for (int i = 0; i < N; i++)
        values[i] += 1;
}

static void defaults(int step) {
    int values[N] = {0}, unmapped[1000];
#pragma acc enter data copyin(values)
    through_a_bare_pointer(values);
#pragma acc data default(present)
#pragma acc parallel loop
    for (int i = 0; i < N; i++)
        values[i] += step + (int)(sizeof unmapped / sizeof *unmapped);
#pragma acc parallel loop default(none) present(values) firstprivate(step)
    for (int i = 0; i < N; i++)
        values[i] *= step;
#pragma acc exit data copyout(values)
    EACH(i, N)
        CHECK_EQUAL((1 + step + 1000) * step, values[i]);
}

static void part_of_an_array_is_present(void) {
    int values[N] = {0};
#pragma acc enter data copyin(values[10:5])
#pragma acc parallel loop
    for (int i = 10; i < 15; i++)
        values[i] = 1;
#pragma acc exit data copyout(values[10:5])
    EACH(i, N)
        CHECK_EQUAL(i >= 10 && i < 15, values[i]);
}

int main(void) {
    aggregates_are_copied();
    scalars_depend_on_the_construct();
    defaults(3);
    part_of_an_array_is_present();
}
