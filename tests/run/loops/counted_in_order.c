// Sequential loops keep C's meaning, whether or not their iterations can be counted beforehand.
#include "../../support/check.h"

enum { RESULTS = 24 };

#define LOOPS(r, n, limits)                                  \
    {                                                        \
        int i, k = 0;                                        \
        for (i = 3; i < n; i += 4)                           \
            r[0] = r[0] * 3 + i;                             \
        r[1] = i;                                            \
        for (i = n; i < 2; i++)                              \
            r[2]++;                                          \
        r[3] = i;                                            \
        for (int t = 1; t <= 3; t++)                         \
            for (; k < t * 2; k++)                           \
                r[4] = r[4] * 2 + k;                         \
        int end = n;                                         \
        for (i = 0; i < end; i++)                            \
            end -= 2;                                        \
        r[5] = i;                                            \
        for (i = 0; i < limits[0]; i++)                      \
            limits[i / 3]--;                                 \
        r[6] = i;                                            \
        for (i = 0; i < n; i++)                              \
            i += r[7]++;                                     \
        for (unsigned char c = 250; c != 4; c++)             \
            r[8] += c;                                       \
        for (unsigned u = 5; u < 6; u--)                     \
            r[9] = r[9] * 2 + u;                             \
        for (unsigned u = 0x10000000; u > 0; u += 0x30000000) \
            r[10]++;                                         \
        for (size_t s = n; s > 0; s--)                       \
            r[11] = r[11] * 2 + (long)s;                     \
        int *p, *alias = &k;                                 \
        for (p = limits + 1; p < limits + 6; p += 2)         \
            r[12] = r[12] * 5 + *p;                          \
        r[13] = p - limits;                                  \
        for (k = 0; k < n; k++)                              \
            r[14] += *alias;                                 \
        int j;                                               \
        for (i = 0, j = 9; i < 5; j -= i, i++)               \
            r[15] = r[15] * 3 + j;                           \
        for (i = 0, j = 9; i < 5; i++, j -= i)               \
            r[16] = r[16] * 3 + j;                           \
        for (i = 0; i < 4.5; i++)                            \
            r[17]++;                                         \
        i = n;                                               \
        while (0 <= i) {                                     \
            r[18] = r[18] * 2 + i;                           \
            i -= 3;                                          \
        }                                                    \
        r[19] = i;                                           \
        i = 0;                                               \
        while (i < 4) {                                      \
            if (r[20]++ % 2)                                 \
                continue;                                    \
            i++;                                             \
        }                                                    \
        j = 2;                                               \
        for (i = j; i < n; i++)                              \
            j += i;                                          \
        r[21] = i + j;                                       \
        for (signed char c = 100; c < 120; c += 9)           \
            r[22] += c;                                      \
        for (i = -2; i < (size_t)n; i++)                     \
            r[23]++;                                         \
    }

#pragma GCC diagnostic ignored "-Wsign-compare"

int main(void) {
    int n = 14, on_host[8] = {7, 1, 2, 3, 4, 5, 6, 7}, on_device[8] = {7, 1, 2, 3, 4, 5, 6, 7};
    long want[RESULTS] = {0}, got[RESULTS] = {0};
    LOOPS(want, n, on_host)
#pragma acc serial
    LOOPS(got, n, on_device)
    for (int i = 0; i < RESULTS; i++)
        CHECK_EQUAL(want[i], got[i]);
}
