// clang-format off
#include <stdio.h>

#define EACH(i, n) for (int i = 0; i < (n); i++)
#define CLEAR(a, n) do { EACH(k, n) a[k] = 0; } while (0)

double elsewhere(double x), scale[4];

static double scaled(double x) { return scale[1] * x; }

static void report(double x) { printf("%g\n", x); }

int kinds(int n, double *a, const double *b, const int *at) {
    EACH(i, n)                                    // loop: parallel
        a[i] = 0;
    for (int i = 1; i < n; i++)                   // loop: in order: the store to 'a[i]' at line 17
        a[i] = a[i - 1];
    for (int t = 0; t < 9; t++) {                 // loop: holds parallel loops
        a[0] = a[1] * a[n - 1];
        for (int i = 1; i < n; i++)               // loop: parallel
            a[i] *= a[0];
    }
    while (a[0] > 1)                              // loop: in order: its iterations cannot be counted
        a[0] /= 2;
    if (n) for (int i = 0; i < n; i++) a[i] = 1;  // loop: excluded: it shares its first line
    CLEAR(a, n);                                  // loop: excluded: it comes from a macro
    for (int i = 0; i < n; i++)                   // loop: excluded: line 29 jumps out of it
        if (a[i] < 0)
            return i;
    for (int i = 0; i < n; i++)                   // loop: excluded: line 11 has a call of 'printf'
        report(a[i]);
    for (int i = 0; i < n; i++)                   // loop: excluded: line 33 has a call of 'elsewhere' in another file
        a[i] = elsewhere(i);
    for (int i = 0; i < n; i++) {                 // loop: excluded: line 35:
        __int128 wide = (__int128)i << 70;
        a[i] = (int)(wide >> 69);
    }
    for (int i = 0; i < n; i++)                   // loop: parallel, but no clause names the data of 'b'
        a[i] = b[at[i]];
    for (int i = 0; i < n; i++)                   // loop: parallel, but a routine uses the global 'scale'
        a[i] = scaled(i);
    return 0;
}
