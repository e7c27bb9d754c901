// options: -fsanitize=acc
// messages-at-run-time
#include <openacc.h>

enum { N = 100 };

static double a[N + 1], b[N];

static void past_the_end(int n) {
    // expect-note@+2: copyin(a[0:n]) mapped it here, from 'a[0]' to 'a[99]'
    // expect-note@+1: widen the section in copyin(a[0:n]) to hold 'a[100]'
#pragma acc parallel loop copyin(a[0:n]) copyout(b[0:n])
    for (int i = 0; i < n; i++)
        b[i] = a[i + 1]; // expect-error: out of bounds: the device reads 'a[100]' (as 'a[i + 1]')
}

static void before_the_start(void) {
    static int grid[8][5];
#pragma acc parallel loop copy(grid[2:4][0:5]) // expect-note: from 'grid[2][0]' to 'grid[5][4]'
    for (int i = 2; i < 6; i++)
        grid[i - 1][3] = i; // expect-error: out of bounds: the device writes 'grid[1][3]'
}

static void far_away(long far) {
#pragma acc serial copy(b) // expect-note: copy(b) mapped it here
    b[far] = 1;            // expect-error: the device writes 'b[1000000000]'
}

#pragma acc routine seq
static double element(const double *values, int i) {
    return values[i]; // expect-error: the device reads 'a[10]' (as 'values[i]')
}

static void in_a_routine(void) {
#pragma acc parallel loop copyin(a[0:10]) copyout(b[0:11]) // expect-note: copyin(a[0:10]) mapped it here
    for (int i = 0; i <= 10; i++)
        b[i] = element(a, i);
}

static void in_a_row(void) {
    double *rows[2] = {a, a + 50};
#pragma acc parallel loop copy(rows[0:2][0:4]) // expect-note: from 'rows[1][0]' to 'rows[1][3]'
    for (int i = 0; i < 2; i++)
        rows[i][3 + i] = 0; // expect-error: the device writes 'rows[1][4]'
}

static void on_the_device_alone(void) {
    int *memory = acc_malloc(4 * sizeof *memory); // expect-note: it has 16 bytes
#pragma acc parallel loop deviceptr(memory)
    for (int i = 0; i <= 4; i++)
        memory[i] = i; // expect-error: the device writes element 4 of 'memory'
    acc_free(memory);
}

static void guarded(int n) {
#pragma acc parallel loop copyin(a[0:n]) copyout(b[0:n])
    for (int i = 0; i < n; i++)
        b[i] = i + 1 < n && a[i + 1] > 0 ? a[i + 1] : 0;
}

int main(void) {
    past_the_end(N);
    past_the_end(N / 2); /* A place is reported once. */
    before_the_start();
    far_away(1000000000);
    in_a_routine();
    in_a_row();
    on_the_device_alone();
    guarded(N);
}
