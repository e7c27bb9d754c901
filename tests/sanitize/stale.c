// options: -fsanitize=acc
// messages-at-run-time
#include <openacc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { N = 64 };

static int a[N], b[N];
static volatile int sink;

static void add_one(int *values) {
#pragma acc parallel loop present(values[0:N])
    for (int i = 0; i < N; i++)
        values[i]++; // expect-note: the device wrote it here
}

static void host_changes(void) {
#pragma acc data copyin(a) copyout(b)
    {
        // expect-note@+1: add 'update device(a)'
        a[7] = 70; // expect-note: the host wrote it here
        a[3] = 0;  /* As it was. */
#pragma acc parallel loop
        for (int i = 0; i < N; i++)
            b[i] = a[i]; // expect-error: stale data: the device reads 'a[7]' (as 'a[i]'), which the host has since changed
    }
}

static void host_changes_a_number(void) {
    int factor = 1;
#pragma acc data copyin(factor) copyout(b)
    {
        factor = 2; // expect-note: add 'update device(factor)'
#pragma acc kernels
        for (int i = 0; i < N; i++)
            b[i] = factor; // expect-error: the device reads 'factor', which the host has since changed
    }
}

static void device_changes(void) {
#pragma acc data copy(a)
    {
        add_one(a);
#pragma acc update self(a[0:5])
        // expect-note@+2: add 'update self(a)'
        for (int i = 0; i < N; i++)
            sink = a[i]; // expect-error: stale data: the host reads 'a[5]', which the device has since changed
    }
    sink = a[9];
}

static void never_copied_back(void) {
#pragma acc data copyin(a[0:N]) // expect-note: write copy(a[0:N]) for copyin
    add_one(a);
    a[0] = 1;
    sink = a[0];
    sink = a[1]; // expect-error: the host reads 'a[1]'
    memset(a, 0, sizeof a);
    sink = a[1];
}

static void change_undone(void) {
#pragma acc data copy(a) // expect-note: it was copied back here
    {
        a[1] = a[1];
        a[2] = -2; // expect-note: add 'update device(a)' after the change
    }
    sink = a[1];
    sink = a[2]; // expect-error: the host reads 'a[2]', where the device's older value has replaced the host's
}

static void through_the_library(void) {
    FILE *file = tmpfile();
    int *values = calloc(N, sizeof *values);
    acc_copyin(values, sizeof a);
    add_one(values);
    memcpy(b, values + 2, 16 * sizeof *b); // expect-error: the host reads 'values[2]'
    fwrite(values, sizeof *values, N, file); // expect-error: the host reads 'values[0]'
    acc_update_self(values, sizeof a);
    memset(values + 4, 1, 40 * sizeof *values); // expect-note: the host wrote it here
#pragma acc serial copyout(b[0:1])
    b[0] = values[4]; // expect-error: the device reads 'values[4]'
    acc_update_device(values, sizeof a);
    sscanf("12", "%d", &values[5]);
#pragma acc serial copyout(b[0:1])
    b[0] = values[5]; // expect-error: the device reads 'values[5]'
    acc_delete(values, sizeof a);
    free(values);
    fclose(file);
}

static void printed_text(void) {
    char word[8] = "old";
#pragma acc serial copyin(word)
    word[0] = 'n';
    printf("%d %.1f %s\n", 1, 2.0, word); // expect-error: the host reads 'word[0]'
}

static void result_in_a_private_copy(void) {
    int total = 0, temporary = 0;
#pragma acc serial copyout(b) // expect-note: add copy(total)
    {
        temporary = 3;
        b[0] = temporary;
        total = 5; // expect-note: the device wrote it here
    }
    sink = total; // expect-error: the host reads 'total'
#pragma acc parallel loop
    for (int i = 0; i < N; i++)
        if (i == 0)
            total = 6;
    sink = total; // expect-error: the host reads 'total'
    total = 0;
#pragma acc parallel
    {
        total++;
#pragma acc loop reduction(+ : total)
        for (int i = 0; i < N; i++)
            total += i;
    }
    sink = total; // expect-error: the host reads 'total'
}

/* The next call's array has the same address. */
__attribute__((noinline)) static void scratch_on_the_stack(int is_used) {
    int scratch[N] = {0};
    sink = scratch[sink & 1];
#pragma acc data copyin(scratch) if (is_used)
    if (is_used)
        add_one(scratch);
}

static void left_mapped(void) {
#pragma acc enter data copyin(b[0:N]) // expect-note: 'b[0:N]' was mapped here, and is still on the device at exit
}

int main(void) {
    host_changes();
    host_changes_a_number();
    device_changes();
    never_copied_back();
    change_undone();
    through_the_library();
    printed_text();
    result_in_a_private_copy();
    scratch_on_the_stack(1);
    scratch_on_the_stack(0);
    left_mapped();
}
