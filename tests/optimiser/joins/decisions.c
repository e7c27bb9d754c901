// targets: pezy
/* What -Minfo says of runs that are joined, and of those that the host could tell from their launch. */
#include <math.h>
#include <stdio.h>

static void step(int n, double *a) {
#pragma acc parallel loop present(a[:n]) // expect-info: the place of 'a[:n]' is not known before the launch
    for (int i = 0; i < n; i++)
        a[i]++;
}

void joined(int n, double *a) {
    for (int t = 0; t < 9; t++) { // expect-info: the host code from here, and the regions at lines 7, 7
        step(n, a);
        step(n / 2, a);
    }
}

__attribute__((weak)) void hook(void) {
}

#pragma weak other_hook
void other_hook(void) {
}

static int depth(int n) {
    return n ? 1 + depth(n - 1) : 0;
}

volatile int flag;

double apart(int n, double *a, double *history, const int *limit) {
    double x = 1;
    step(n, a);
    puts(""); // expect-info: regions are not joined here: the host calls 'puts'
    step(n, a);
    x = exp(x); // expect-info: the host calls 'exp'
    step(n, a);
    hook(); // expect-info: the host calls 'hook', which has a weak definition
    step(n, a);
    other_hook(); // expect-info: the host calls 'other_hook', which has a weak definition
    step(n, a);
    x += depth(n); // expect-info: in 'depth', 'depth' calls itself
    step(n, a);
    flag = 1; // expect-info: the host makes a volatile or atomic access
    step(n, a);
#pragma acc update self(a[:n]) // expect-info: the host carries out the 'update' directive
    step(n, a);
    for (int i = 0; i < n; i++) // expect-info: the host runs a loop of its own
        x *= 2;
    step(n, a);
    if (x++ > 5)
        return 0; // expect-info: the host returns
    step(n, a);
    a += 2; // expect-info: the host moves the pointer 'a'
    step(n, a);
    double later = x; // expect-info: 'later' is declared between them and used later
    step(n, a);
    puts("");
    for (int t = 0; t < 9; t++) {
        step(n, a);
        history[t] = x++; // expect-info: the place of 'history' that the host changes is not known before the launch
    }
    puts("");
    for (int t = 0; t < 9; t++)
        step(t, a);
    puts("");
    for (int t = 0; t < 9; t++) {
        step(n, a);
        if (t > 4)
            x += *limit; // expect-info: reached through a pointer or a subscript that the host may never use
    }
    puts("");
    for (int t = 0; t < 9; t++) {
#pragma acc serial // expect-info: regions are not joined here: this one prints or asserts
        printf("%d\n", t);
    }
    return later;
}
