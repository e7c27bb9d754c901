/* Which bytes the clauses of one directive map and copy, and which mapping a pointer in a region means. */
// targets: cuda opencl pezy mncore
#include "check.h"

#include <openacc.h>

enum { N = 40 };

static void add_one(int *p, int first, int end) {
#pragma acc parallel loop
    for (int i = first; i < end; i++)
        p[i] += 1;
}

static void overlapping_clauses_share_one_mapping(void) {
    int a[N] = {0}, *p = a, *q = a + 10;
#pragma acc data copyout(zero:q[0:20]) copyin(p[0:15])
    {
        CHECK(acc_is_present(a, 30 * sizeof(int)));
        add_one(a, 0, 30);
    }
    CHECK(a[9] == 0 && a[10] == 1 && a[29] == 1 && a[30] == 0);
    CHECK(!acc_is_present(a + 12, 1));
}

static void a_pointer_finds_the_section_made_from_it(void) {
    int a[2 * N] = {0}, *upper = a + N / 2;
    /* `upper` itself points into the first mapping, but the second was made with it. */
#pragma acc enter data copyin(a[0:N]) copyin(upper[N:10])
    add_one(upper, N, N + 10);
    add_one(a + 1, 0, 5);
#pragma acc exit data copyout(a[0:N]) copyout(upper[N:10])
    CHECK(upper[N] == 1 && upper[N + 9] == 1 && a[0] == 0 && a[1] == 1 && a[6] == 0);
}

static void a_pointer_may_be_one_past_the_end_or_on_the_device(void) {
    int a[N] = {0};
#pragma acc data copy(a)
    {
        add_one(a + N, -2, 0);
        add_one(acc_deviceptr(a), 0, 1);
        add_one(NULL, 0, 0);
    }
    CHECK(a[0] == 1 && a[N - 3] == 0 && a[N - 2] == 1 && a[N - 1] == 1);
}

static void an_empty_section_is_no_error(int n) {
    int a[1], *p = a;
#pragma acc enter data copyin(p[0:n])
    CHECK(!acc_is_present(p, 1));
    add_one(p, 0, n);
#pragma acc update self(p[0:n])
#pragma acc exit data copyout(p[0:n])
}

static void a_block_of_a_matrix_copies_only_its_rows(void) {
    int m[6][8] = {{0}};
#pragma acc data copy(m[1:3][2:4])
    {
        m[1][7] = m[2][0] = -1;
        for (int row = 1; row < 4; row++)
            add_one(m[row] + 2, 0, 4);
    }
    CHECK(m[1][2] == 1 && m[3][5] == 1 && m[1][7] == -1 && m[2][0] == -1 && m[3][6] == 0);
}

static void a_name_in_two_clauses_counts_once(void) {
    int a[N] = {0};
#pragma acc enter data copyin(a) create(a)
    add_one(a, 0, N);
#pragma acc exit data copyout(a)
    CHECK_EQUAL(1, a[N - 1]);
}

static void elements_that_no_kernel_wrote_come_back_as_zeros(void) {
    int a[N] = {5, 5};
#pragma acc enter data copyin(a)
#pragma acc exit data delete(a)
#pragma acc data copyout(a)
    add_one(a, 1, 2);
    CHECK(a[0] == 0 && a[1] == 1);
}

int main(int argc, char **argv) {
    (void)argv;
    overlapping_clauses_share_one_mapping();
    a_pointer_finds_the_section_made_from_it();
    a_pointer_may_be_one_past_the_end_or_on_the_device();
    an_empty_section_is_no_error(argc - 1);
    a_block_of_a_matrix_copies_only_its_rows();
    a_name_in_two_clauses_counts_once();
    elements_that_no_kernel_wrote_come_back_as_zeros();
    return 0;
}
