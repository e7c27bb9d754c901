/* host_data gives device addresses to host code, and deviceptr takes them back into a region. */
#include "../parts/compare.h"

#include <openacc.h>

enum { N = 30 };

static void increment(int n, int *on_device) {
#pragma acc parallel loop deviceptr(on_device)
    for (int i = 0; i < n; i++)
        on_device[i]++;
}

static void arrays_and_pointers(void) {
    int array[N] = {0}, grid[2][N] = {{0}}, scalar = 0;
    int *pointer = array + 10;
#pragma acc data copy(array, grid, scalar)
    {
        void *device_array = acc_deviceptr(array);
#pragma acc host_data use_device(array, pointer, grid, scalar)
        {
            CHECK(array == device_array);
            CHECK_EQUAL(N * sizeof(int), sizeof array);
            increment(N, array);
            increment(5, &pointer[5]);
            increment(N, grid[1]);
            increment(1, &scalar);
        }
        CHECK(pointer == array + 10);
    }
    EACH(i, N)
        CHECK(array[i] == 1 + (i >= 15 && i < 20) && grid[0][i] == 0 && grid[1][i] == 1);
    CHECK_EQUAL(1, scalar);
}

static void conditions(int wanted) {
    int present[N] = {0}, absent[N] = {0};
    int *seen_present, *seen_absent;
#pragma acc data copyin(present)
    {
#pragma acc host_data use_device(present, absent) if (wanted) if_present
        {
            seen_present = present;
            seen_absent = absent;
        }
        CHECK(seen_present == (wanted ? acc_deviceptr(present) : present));
        CHECK(seen_absent == absent);
    }
}

static void sum_into(int *out, const int *on_device) {
#pragma acc declare deviceptr(on_device)
#pragma acc kernels loop independent copyout(out[0:N])
    for (int i = 0; i < N; i++)
        out[i] = on_device[i] + on_device[0];
}

static void allocated_on_the_device(void) {
    int *memory = acc_malloc(N * sizeof *memory), out[N];
    CHECK(memory);
#pragma acc data deviceptr(memory)
#pragma acc parallel loop
    for (int i = 0; i < N; i++)
        memory[i] = i;
    increment(N, memory);
    sum_into(out, memory);
    acc_free(memory);
    EACH(i, N)
        CHECK_EQUAL(i + 2, out[i]);
}

int main(void) {
    arrays_and_pointers();
    conditions(0);
    conditions(1);
    allocated_on_the_device();
}
