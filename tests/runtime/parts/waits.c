/* Each case says after "calls:" what the stand-in for the CUDA driver and the case itself print. */
#include <assert.h>
#include <math.h>
#include <openacc.h>
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>

static double a[64];
#pragma acc declare create(a)

static void region(double value) {
#pragma acc parallel loop
    for (int i = 0; i < 64; i++)
        a[i] += value;
}

static double half(double x) {
    return fabs(x) / 2;
}

static void checked_region(int step) {
    assert(step >= 0);
    if (step == 2)
        puts("tell");
    region(half(sqrt(step)));
}

static void two_regions(int leaves_early) {
    region(1);
    if (leaves_early)
        return;
    region(2);
}

// calls: launch launch launch launch wait
static void through_helpers(void) {
    region(half(exp(1)));
    two_regions(0);
    two_regions(1);
}

// calls: launch launch wait tell launch wait launch wait
static void observer_in_a_helper(void) {
    for (int step = 0; step < 3; step++)
        checked_region(step);
    int told = fflush(stdout);
    region(told);
}

// calls: launch launch wait tell launch launch wait tell
static void rare_output(void) {
    for (int step = 0; step < 4; step++) {
        region(1);
        if (step % 2)
            puts("tell");
    }
}

static volatile int flag;

// calls: launch wait launch launch wait
static void volatile_access(void) {
    region(1);
    flag = 1;
    two_regions(0);
}

static int compare(const void *first, const void *second) {
    two_regions(0);
    return *(const int *)first - *(const int *)second;
}

// calls: launch wait launch launch wait launch wait
static void return_to_unknown_code(void) {
    region(1);
    qsort((int[]){2, 1}, 2, sizeof(int), compare);
    region(1);
}

static jmp_buf place;

static void jump_away(void) {
    two_regions(0);
    longjmp(place, 1);
}

// calls: launch launch wait launch launch wait
static void long_jump(void) {
    if (!setjmp(place))
        jump_away();
    two_regions(0);
}

// calls: launch wait tell launch wait tell
static void jumps(void) {
    int step = 0;
again:
    region(1);
    if (step >= 0)
        goto report;
    fflush(stdout);
report:
    puts("tell");
    if (++step < 2)
        goto again;
}

#define TELL_TWICE \
    puts("tell");  \
    puts("tell")
#define STEP(x) \
    region(x);  \
    puts("tell")

// calls: launch wait tell tell launch wait tell launch wait tell
static void macros_and_pragmas(void) {
    region(1);
    TELL_TWICE;
    STEP(1);
    switch (flag) {
    case 1:
        region(1);
        // fall through
    default:
        puts("tell");
    }
}

// calls: launch wait launch wait tell
static void pragma_before_an_observer(void) {
    region(1);
    region(1);
#pragma GCC unroll 2
    for (int i = 0; i < 1; i++)
        puts("tell");
}

static void tell_at_end(const int *unused) {
    (void)unused;
    puts("tell");
}

// calls: launch wait launch wait tell
static void cleanup(void) {
    int guard __attribute__((cleanup(tell_at_end))) = 0;
    region(guard);
    region(1);
}

// calls: launch copy launch copy wait launch wait
static void transfers(void) {
    region(1);
#pragma acc update device(a)
    region(1);
#pragma acc update self(a)
    region(1);
}

// calls: launch wait launch wait launch wait
static void queues(void) {
    region(1);
#pragma acc parallel loop async(1)
    for (int i = 0; i < 64; i++)
        a[i]++;
    region(1);
}

// calls: launch wait tell launch wait
static void host_data(void) {
    region(1);
#pragma acc host_data use_device(a)
    puts(a[0] == 0.5 ? "" : "tell");
    region(1);
}

// calls: launch wait launch wait
static void memory_from_elsewhere(void) {
    double *managed = calloc(64, sizeof *managed);
    for (int step = 0; step < 2; step++) {
#pragma acc parallel loop deviceptr(managed)
        for (int i = 0; i < 64; i++)
            managed[i]++;
    }
    free(managed);
}

int main(void) {
    void (*const cases[])(void) = {through_helpers, observer_in_a_helper, rare_output, volatile_access, return_to_unknown_code,
                                   long_jump, jumps, macros_and_pragmas, pragma_before_an_observer, cleanup, transfers, queues, host_data, memory_from_elsewhere};
    region(0);
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        puts("calls:");
        cases[i]();
    }
    puts("end");
    return 0;
}
